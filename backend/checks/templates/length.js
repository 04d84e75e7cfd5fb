const UNIT = "words";
const AT_LEAST = 1;
const AT_MOST = 150;

function evaluate({ output }) {
  const length = {
    characters: () => [...output],
    words: () => output.match(/\S+/g) ?? [],
    lines: () => output.split("\n").filter((line) => line.trim()),
  }[UNIT]().length;
  return [AT_LEAST <= length && length <= AT_MOST, `Length in ${UNIT}: ${length}.`];
}
