from tests.campaigns.referee.conftest import match_id, referee

__all__ = ["match_id", "referee"]
