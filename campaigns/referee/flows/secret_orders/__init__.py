"""A campaign: the seats write secret orders, which are resolved together."""
