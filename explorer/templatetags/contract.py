"""The idle contract panel is given only a place."""

from django import template

from explorer.pages.contract import contract_url

register = template.Library()
register.filter(contract_url)
