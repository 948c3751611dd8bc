"""House rules on screen: the form that sets them, the forecast beside it, and the sheet for the tables."""
