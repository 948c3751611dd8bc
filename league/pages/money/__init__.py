"""The treasurer's pages: fees, money at the door, the book and the report."""
