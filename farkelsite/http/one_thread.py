from django.utils.decorators import sync_only_middleware

from farkelsite.http.handlers import Handler


@sync_only_middleware
def stay_on_one_thread(get_response: Handler) -> Handler:
    """Listed last, this makes Django run its own middleware as plain calls.

    Under ASGI, each would otherwise go to the request's thread and back, twice.
    """
    return lambda request: get_response(request)
