"""Managing a season: its rules, points, calendar and exports."""
