from django import template

from tables.host import links_of

register = template.Library()
register.simple_tag(links_of)
