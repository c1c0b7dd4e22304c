from django import template

from farkelsite.accounts.looks import Avatar, Colour, Look

register = template.Library()


@register.inclusion_tag("parts/avatar.html")
def avatar(wearer: object) -> dict[str, object]:
    """Of anything with a `colour` and an `avatar`: a seat, or a player's `look`."""
    return {"wearer": wearer}


@register.inclusion_tag("parts/look_picker.html")
def look_picker(look: Look | None = None) -> dict[str, object]:
    return {"colours": Colour.choices, "avatars": Avatar.choices, "look": look}
