"""What the pages of `tables` and `league` share: roles, forms, polling, addresses and throttles."""
