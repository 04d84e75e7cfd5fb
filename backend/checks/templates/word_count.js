function evaluate({ output }) {
  return output.match(/\S+/g)?.length ?? 0;
}
