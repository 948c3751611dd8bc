def any_move(view):
    """A legal answer to whatever the view asks."""
    round_, decision = view["round"], view["decision"]
    answers = {"bet": {view["rules"]["horses"][0]: round_["to_bet"]}, "swap": True, "next": True}
    return {"turn": view["turn"], decision: round_["legal_leads"][0] if decision == "lead" else answers[decision]}
