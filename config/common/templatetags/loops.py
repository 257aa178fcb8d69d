"""Django's `{% for %}`, which here gives way to moves at every row. It is built in: no `load`."""

from django import template
from django.template.base import Parser, Token
from django.template.defaulttags import ForNode, do_for

from config.common.turns import give_way

register = template.Library()


class _GiveWay(template.Node):
    def render(self, context: template.Context) -> str:
        give_way()
        return ""


@register.tag("for")
def loop(parser: Parser, token: Token) -> ForNode:
    node = do_for(parser, token)
    node.nodelist_loop.append(_GiveWay())  # type: ignore[arg-type]
    return node
