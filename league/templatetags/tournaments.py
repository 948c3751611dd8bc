from django import template

from league.models.stage import table_name

register = template.Library()
register.simple_tag(table_name)
