"""What a run in format 1 did not record, and can be worked out."""

_BUILT_IN_CHECKSUMS = {
    "68d232f19cff189260dcd697c12551d0a3918df6498689829fb8c42e1ff28472",  # cautious
    "39d29e116bf95bef9b18ab0f3f7d70f05f2213d2336ea6fbcb812befce9da30a",  # expert
    "5d620892a899d91b776799200bb73d061818d41b13b0011e1720601554f054d4",  # gambler
    "970f574445f214c9330f1baec3d0a0e4057fa3ec47ec0a83335a2e8025ba9509",  # gambler, earlier
    "8aec5d434380652ea102115cf70fbe3caab9b7a125682fd5175355940b09c66e",  # gardener
    "55f46beabdb446cf0a76f6ce8cf84c62a18feb4b2a614845a42f3c6f2a94402a",  # house
    "abd641a19fe4e4e813e9086dc499f1d4e65a8f985ac7b8f8b1c16e4fa9095277",  # investor
    "8032c0be05bdcf4e98acf8741dcdc495fbf59b4ea44cf90dedb2897d1691b40a",  # planner
    "204aa47caa262880f73684f9cae97a321bd3389e302a35aeb0d7ed1eb76560de",  # random
}
"""Of the built-in bots as they were while format 1 was written."""


def was_built_in(id: str, checksum: str) -> bool:
    """Whether an entry was a built-in bot. One with an id is a student's, even if it is a copy."""
    return not id and checksum in _BUILT_IN_CHECKSUMS
