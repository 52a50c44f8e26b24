/** Finds what is too new in the app's own sources, where types tell whose member a name is. */
import { dirname, relative } from "node:path";
import ts from "typescript";
import { memberOf, tooNew } from "./support.js";

/** TypeScript's own names for an object: ReadonlyArray, ObjectConstructor. */
const plain = (name) => name.replace(/^Readonly|Constructor$/g, "");

/** Pairs of a feature and where it is used. */
export function checkSources(configFile) {
  const { config } = ts.readConfigFile(configFile, ts.sys.readFile);
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, dirname(configFile));
  const shipped = fileNames.filter((name) => !/\.(test|fixture)\.tsx?$/.test(name));
  const program = ts.createProgram(shipped, options);
  const checker = program.getTypeChecker();
  const isOfBrowser = (node) => program.isSourceFileDefaultLibrary(node.getSourceFile());

  function featureOf(node) {
    const declaration = checker.getSymbolAtLocation(node.name)?.declarations?.find(isOfBrowser);
    if (!declaration) return undefined;
    // A member of a mixin is listed under the interfaces that have it.
    const receiver = checker.getTypeAtLocation(node.expression).getNonNullableType().symbol;
    const owners = [declaration.parent.name?.text, receiver?.name, "HTMLElement", "Element"];
    const isElement = /Element$/.test(receiver?.name);
    return owners
      .slice(0, isElement ? undefined : 2)
      .map((owner) => memberOf(plain(owner ?? ""), node.name.text))
      .find(Boolean);
  }

  const found = [];
  for (const file of shipped.map((name) => program.getSourceFile(name))) {
    const visit = (node) => {
      const feature = ts.isPropertyAccessExpression(node) && featureOf(node);
      if (feature && tooNew(feature)) {
        const { line } = file.getLineAndCharacterOfPosition(node.name.getStart(file));
        found.push([feature, `${relative(".", file.fileName)}:${line + 1}`]);
      }
      ts.forEachChild(node, visit);
    };
    visit(file);
  }
  return found;
}
