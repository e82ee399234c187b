"""The addresses at which a listening server can be reached. Nothing here sends a packet."""

from ipaddress import IPv4Address, ip_address

import ifaddr

# Containers, virtual machines and VPNs: a phone on the same Wi-Fi is on none of these.
VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "vir",
    "vbox",
    "vmnet",
    "vmware",
    "hyper-v",
    "tun",
    "utun",
    "wg",
)


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be on the home network first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.nice_name.lower().startswith(VIRTUAL)
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)):
            if not (address.is_loopback or address.is_link_local):
                at_home = str(address).startswith("192.168.")
                ranked.append((virtual, not at_home, not address.is_private, address))
    return [str(address) for *_, address in sorted(ranked)]


def origins(host: str, port: int) -> tuple[str, list[str]]:
    """For a socket bound to this IP address: its origin here, and those for other devices."""

    def origin(address: str) -> str:
        return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"

    address = ip_address(host)
    if address.is_unspecified:
        return origin("127.0.0.1"), [origin(lan) for lan in lan_addresses()]
    return origin(host), [] if address.is_loopback else [origin(host)]
