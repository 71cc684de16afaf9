"""Who a request is from, behind reverse proxies. It is worked out here, so that it is the same under any web server."""

from collections.abc import Iterable, Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.core.exceptions import ImproperlyConfigured

Network = IPv4Network | IPv6Network

LOOPBACK = "127.0.0.1,::1"


def proxies_from(setting: str) -> list[Network]:
    try:
        return [ip_network(part, strict=False) for part in setting.replace(",", " ").split()]
    except ValueError as error:
        raise ImproperlyConfigured(f"EATERY_PROXY must list addresses or networks, with commas: {error}.") from error


def behind(proxies: Sequence[Network], site: WSGIApplication) -> WSGIApplication:
    def is_proxy(address: IPv4Address | IPv6Address | None) -> bool:
        return address is not None and any(address in network for network in proxies)

    def forwarded(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        hops = environ.pop("HTTP_X_FORWARDED_FOR", "").split(",")
        scheme = environ.pop("HTTP_X_FORWARDED_PROTO", "").rpartition(",")[2].strip().lower()
        client = address_in(environ.get("REMOTE_ADDR", ""))
        if is_proxy(client) and scheme in ("http", "https"):
            environ["wsgi.url_scheme"] = scheme
        # Each proxy appends whom it heard from. What stands left of the first stranger is that stranger's own word.
        while is_proxy(client) and hops and (earlier := address_in(hops.pop())):
            client = earlier
        if client:
            environ["REMOTE_ADDR"] = str(client)
        return site(environ, start_response)

    return forwarded


def address_in(hop: str) -> IPv4Address | IPv6Address | None:
    """Some proxies add the port, and a dual-stack socket writes an IPv4 address as IPv6."""
    hop = hop.strip()
    if hop.startswith("[") or hop.count(":") == 1:
        hop = hop[1:].partition("]")[0] if hop.startswith("[") else hop.partition(":")[0]
    try:
        address = ip_address(hop)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
