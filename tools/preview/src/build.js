// Compiles a mini-program for the browser: node build.js <mini-program folder> <output folder>
import { cpSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import esbuild from 'esbuild';
import compiler from 'glass-easel-template-compiler';
import { compileStyle } from './styles.js';

const here = path.dirname(fileURLToPath(import.meta.url));
const [root, output] = process.argv.slice(2).map((folder) => path.resolve(folder));
const read = (file) => readFileSync(path.join(root, file), 'utf8');
const files = readdirSync(root, { recursive: true }).map((file) => file.replaceAll(path.sep, '/'));
const withEnding = (ending) => files.filter((file) => file.endsWith(ending));

function compileTemplates() {
  const group = new compiler.TmplGroup();
  for (const file of withEnding('.wxs')) group.addScript(file.slice(0, -'.wxs'.length), read(file));
  for (const file of withEnding('.wxml')) {
    const error = group.addTmpl(file.slice(0, -'.wxml'.length), read(file)).find((found) => found.isError);
    if (error) throw new Error(`${file}:${error.startLine + 1}: ${error.message}`);
  }
  return group.getTmplGenObjectGroups();
}

/** A page or a component, as source text. Its script is deferred until the runtime can register it. */
function unit(name) {
  const config = JSON.parse(read(`${name}.json`));
  const scope = config.component ? name.split('/').at(-2) : '';
  const style = files.includes(`${name}.wxss`) ? compileStyle(root, `${name}.wxss`, scope) : '';
  return `{ ...${JSON.stringify({ name, config, scope, style })}, run: () => require('./${name}.js') }`;
}

const units = withEnding('.json')
  .map((file) => file.slice(0, -'.json'.length))
  .filter((name) => files.includes(`${name}.wxml`));

writeFileSync(path.join(output, 'templates.js'), `window.compiledTemplates = ${compileTemplates()};`);
await esbuild.build({
  stdin: {
    resolveDir: root,
    contents: `import { launch } from ${JSON.stringify(path.join(here, 'runtime/launch.js'))};
      launch({
        config: ${read('app.json')},
        style: ${JSON.stringify(compileStyle(root, 'app.wxss', ''))},
        templates: window.compiledTemplates,
        units: [${units.map(unit).join(',')}],
        run: () => require('./app.js'),
      });`,
  },
  bundle: true,
  charset: 'utf8',
  logLevel: 'error',
  outfile: path.join(output, 'app.js'),
});
cpSync(path.join(here, 'site'), output, { recursive: true });
