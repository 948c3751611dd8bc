"""Every page of the club, by subject. Each subject has its views, forms and routes here."""
