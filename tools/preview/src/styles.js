// WXSS to CSS.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import postcss from 'postcss';
import selectorParser from 'postcss-selector-parser';
import { rpxToVw } from './runtime/units.js';

/** A component's classes get its `scope` as a prefix, as glass-easel gives them in the DOM. */
export function compileStyle(root, file, scope) {
  const sheet = parseWithImports(root, path.join(root, file));
  const rename = selectorParser((selectors) => {
    selectors.walkTags((tag) => {
      if (tag.parent.parent?.type !== 'pseudo') tag.value = `wx-${tag.value}`;
    });
    selectors.walkClasses((name) => {
      if (scope) name.value = `${scope}--${name.value}`;
    });
  });
  sheet.walkRules((rule) => {
    if (rule.parent.name === 'keyframes') return;
    rule.selector = rename.processSync(rule.selector).replace(':host', `wx-${scope}`);
  });
  sheet.walkDecls((declaration) => {
    declaration.value = rpxToVw(declaration.value);
  });
  return sheet.toString();
}

function parseWithImports(root, file) {
  const sheet = postcss.parse(readFileSync(file, 'utf8'), { from: file });
  sheet.walkAtRules('import', (rule) => {
    const target = rule.params.slice(1, -1);
    const imported = path.join(target.startsWith('/') ? root : path.dirname(file), target);
    rule.replaceWith(parseWithImports(root, imported).nodes);
  });
  return sheet;
}
