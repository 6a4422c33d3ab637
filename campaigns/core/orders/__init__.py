"""The notation of orders."""
