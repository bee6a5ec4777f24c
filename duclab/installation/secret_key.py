from functools import cache


@cache
def stored_secret_key() -> str:
    from duclab.installation.models import SecretKey  # the settings import this module before there are models

    return SecretKey.objects.get_or_create(pk=1)[0].value
