function evaluate({ history }) {
  // The output is a turn too.
  return 1 + history.filter((turn) => turn.role.toLowerCase() === "assistant").length;
}
