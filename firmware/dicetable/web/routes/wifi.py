"""Putting the box on a Wi-Fi network, and back on its own."""

import asyncio

from dicetable.referee.wifi import OWN_HOTSPOT, Security
from dicetable.web.schema.answers import Wifi, WifiChange, WifiNetwork
from dicetable.web.schema.bodies import Body, JoinWifi
from dicetable.web.site import RequestContext


async def status(context: RequestContext) -> Wifi:
    context.require_host()
    # Not in the host's worker, where a scan would hold up the tally for seconds.
    wifi = await asyncio.to_thread(context.site.wifi.status)
    networks: list[WifiNetwork] = [
        {"name": each.name, "signal": each.signal, "secured": each.security is not Security.OPEN}
        for each in wifi.networks
    ]
    return {
        "available": wifi.available,
        "current": wifi.current,
        "hotspot": wifi.hotspot,
        "networks": networks,
        "joining": wifi.joining,
        "problem": wifi.failure.text if wifi.failure else None,
        "reason": wifi.failure.reason if wifi.failure else None,
    }


async def join(context: RequestContext, body: JoinWifi) -> WifiChange:
    """Answers without asking the system again, since the phone is about to be cut off."""
    context.check_revision(body)
    await asyncio.to_thread(context.site.wifi.join, body.name, body.password)
    return {"joining": body.name}


async def start_hotspot(context: RequestContext, body: Body) -> WifiChange:
    context.check_revision(body)
    context.site.wifi.start_hotspot()
    return {"joining": OWN_HOTSPOT}
