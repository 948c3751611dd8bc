"""How each language writes a date. A page names one of these formats, and never spells one out.

Every language writes decimals with a point, since scripts and drawings read the numbers of a page too.
"""
