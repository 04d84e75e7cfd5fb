const UNIT = "words";
const AT_LEAST = 1;
const AT_MOST = 150;

if (AT_LEAST > AT_MOST) throw new RangeError(`No output is at least ${AT_LEAST} and at most ${AT_MOST} long.`);

function evaluate({ output }) {
  const length = {
    characters: () => [...output],
    words: () => output.match(/\S+/g) ?? [],
    lines: () => output.split("\n").filter((line) => line.trim()),
  }[UNIT]().length;
  return [AT_LEAST <= length && length <= AT_MOST, `Length in ${UNIT}: ${length}.`];
}
