"""Only `duclab demo` loads these, so no other site has the one-click sign-in."""

from duclab.settings import *  # noqa: F403

ROOT_URLCONF = "duclab.demo.urls"
# Browsers share cookies between ports, and the demo must not sign anyone out of a real site on this machine.
SESSION_COOKIE_NAME = "duclab_demo_session"
