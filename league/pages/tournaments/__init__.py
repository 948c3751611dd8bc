"""Setting a tournament up, and the parts that it adds to the console, the wall, paper and phones."""
