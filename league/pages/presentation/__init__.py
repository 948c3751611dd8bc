"""The presentation evening: a season's awards on the wall and on paper."""
