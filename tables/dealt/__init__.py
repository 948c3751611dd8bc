"""Tables that the server deals: people on phones, and bots."""
