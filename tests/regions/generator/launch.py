"""Clauses that say where a region runs, and how its iterations are shared out."""

from .draft import Draft

TEAMS = (1, 2, 3, 7, 16, 33)
THREADS = (1, 2, 7, 31, 32, 33, 64, 96, 100, 128, 160, 256)
CHUNKS = (1, 2, 3, 16, 32, 33, 100, 128, 5000)


def add_device(draft: Draft) -> None:
    number = "omp_get_default_device()"
    if draft.chance(0.25):
        draft.on_host = draft.chance(0.15)
        number = "omp_get_initial_device()" if draft.on_host else "omp_get_num_devices() - 1"
        draft.device_clause = "device(device)"
        draft.add("target", draft.device_clause)
    draft.declarations.append(f"__attribute__((unused)) int device = {number};")
    if draft.chance(0.2):
        offload = draft.chance(0.7)
        draft.on_host |= not offload
        draft.add("target", f"if(target: {draft.operand('offload', int(offload))})")


def add_sizes(draft: Draft) -> None:
    for leaf, clause, values in (
        ("teams", "num_teams", TEAMS),
        ("teams", "thread_limit", THREADS),
        ("parallel", "num_threads", THREADS),
    ):
        if draft.form.has(leaf) and draft.chance(0.35):
            draft.add(leaf, f"{clause}({draft.operand(clause, draft.random.choice(values))})")
    if draft.form.has("parallel") and draft.chance(0.15):
        draft.add("parallel", f"if(parallel: {draft.operand('fork', draft.random.randrange(2))})")


def maybe_chunk(draft: Draft, name: str) -> str:
    return f", {draft.operand(name, draft.random.choice(CHUNKS))}" if draft.chance(0.6) else ""


def add_schedules(draft: Draft) -> None:
    if draft.form.has("distribute") and draft.chance(0.35):
        draft.add("distribute", f"dist_schedule(static{maybe_chunk(draft, 'team_chunk')})")
    if draft.form.has("for") and draft.chance(0.5):
        kind = draft.random.choice(("static",) * 3 + ("dynamic", "guided", "auto", "runtime"))
        draft.is_dynamic = kind != "static"
        chunk = "" if kind in ("auto", "runtime") else maybe_chunk(draft, "chunk")
        modifier = draft.random.choice(("",) * 5 + ("monotonic: ", "nonmonotonic: ", "simd: "))
        # On a CPU device, LLVM 19 gets wrong results with this one.
        if modifier == "simd: " and kind == "static" and chunk:
            modifier = ""
        draft.add("for", f"schedule({modifier}{kind}{chunk})")
