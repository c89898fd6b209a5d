import asyncio

import pytest
from mcp import Client

from avm_mcp.server import Server


@pytest.fixture
def talk(starter):
    def run(conversation, server=None, **options):
        async def session():
            async with Client(server or Server(starter), **options) as client:
                return await conversation(client)

        return asyncio.run(session())

    return run


@pytest.fixture
def call(talk):
    return lambda name, **arguments: talk(lambda client: client.call_tool(name, arguments))
