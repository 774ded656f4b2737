// The text of the scene, with its problems marked in place and listed below.
import { autocompletion, closeBrackets } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { bracketMatching, HighlightStyle, indentService, syntaxHighlighting } from '@codemirror/language';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { Compartment, EditorState, type Extension } from '@codemirror/state';
import { EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';

import { complete, type Schema } from './completion.js';
import { element, find } from './dom.js';
import type { Problem } from './game.js';
import { nestsTooDeep } from './nesting.js';

const colours = HighlightStyle.define([
    { tag: tags.propertyName, color: '#ffb877' },
    { tag: tags.string, color: 'var(--help)' },
    { tag: tags.comment, color: '#968ba0', fontStyle: 'italic' },
    { tag: [tags.punctuation, tags.separator], color: 'var(--dim)' },
]);

const theme = EditorView.theme(
    {
        '&': { height: '100%', fontSize: '13px' },
        '&.cm-focused': { outline: 'none' },
        '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '1.5' },
        '.cm-gutters': { backgroundColor: 'var(--panel)', color: '#776d7e', border: 'none' },
        '.cm-activeLine': { backgroundColor: '#ffffff0a' },
        '.cm-lintRange-error': { backgroundColor: '#ff847830' },
        '.cm-tooltip': { backgroundColor: 'var(--raised)', border: '1px solid var(--line)' },
        '.cm-completionDetail': { color: 'var(--dim)', fontFamily: 'system-ui, sans-serif' },
    },
    { dark: true },
);

// A new line follows the one above. The grammar's own rule goes back to the margin after a comment.
const indentation = indentService.of((context, position) => {
    const above = context.lineAt(position, -1).text.replace(/\s#.*/, '');
    const margin = /^ *(- (?=\w+:( [^{[]*)?$))?/.exec(above)?.[0].length ?? 0;
    return /[:|[{]\s*$/.test(above) ? margin + 2 : margin;
});

const [grammar, noGrammar] = [yaml(), []];
const language = new Compartment();
const grammarFor = (text: string): Extension => (nestsTooDeep(text) ? noGrammar : grammar);

// The grammar must never see deep text. So it goes in the transaction that brings such text, but comes back only after
// the one that takes it away: a new grammar first parses the text as it was before its transaction.
const followNesting = [
    EditorState.transactionExtender.of(({ docChanged, newDoc }) =>
        docChanged && nestsTooDeep(newDoc.toString()) ? { effects: language.reconfigure(noGrammar) } : null,
    ),
    EditorView.updateListener.of(({ docChanged, view }) => {
        if (docChanged && language.get(view.state) === noGrammar && !nestsTooDeep(view.state.doc.toString())) {
            view.dispatch({ effects: language.reconfigure(grammar) });
        }
    }),
];

export class Editor {
    readonly #view = new EditorView({ parent: find('div', 'editor') });
    readonly #extensions: Extension;

    constructor(onEdit: (text: string) => void, schema: () => Schema) {
        this.#extensions = [
            [lineNumbers(), lintGutter(), highlightActiveLine(), bracketMatching(), closeBrackets(), history()],
            [followNesting, indentation, syntaxHighlighting(colours), theme],
            autocompletion({ override: [(context) => complete(context, schema)], icons: false }),
            keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, indentWithTab]),
            EditorView.contentAttributes.of({ 'aria-label': 'The scene, in YAML' }),
            EditorView.updateListener.of(({ docChanged }) => {
                if (docChanged) {
                    onEdit(this.text);
                }
            }),
        ];
    }

    get text(): string {
        return this.#view.state.doc.toString();
    }

    /** Shows another scene, which is no edit. */
    open(text: string): void {
        this.#view.setState(
            EditorState.create({ doc: text, extensions: [this.#extensions, language.of(grammarFor(text))] }),
        );
        this.#view.scrollDOM.scrollTo(0, 0);
    }

    /** An edit, which can be undone. */
    replace(text: string): void {
        this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: text } });
        this.#view.focus();
    }

    showProblems(problems: Problem[]): void {
        const marks = problems
            .filter(({ line }) => line)
            .map((problem) => ({
                ...this.#rangeOf(problem),
                severity: problem.isError ? ('error' as const) : ('warning' as const),
                message: problem.message,
            }));
        this.#view.dispatch(setDiagnostics(this.#view.state, marks));
        find('ol', 'problems').replaceChildren(...problems.map((problem) => this.#row(problem)));
    }

    #row(problem: Problem): HTMLElement {
        const onclick = (): void => {
            this.#view.dispatch({ selection: { anchor: this.#rangeOf(problem).from }, scrollIntoView: true });
            this.#view.focus();
        };
        const text = (problem.line ? `Line ${problem.line}: ` : '') + problem.message;
        return element('li', { className: problem.isError ? 'harm' : 'caption' }, element('button', { onclick }, text));
    }

    #rangeOf({ line, column }: Problem): { from: number; to: number } {
        const { state } = this.#view;
        const row = state.doc.line(Math.max(1, Math.min(line, state.doc.lines)));
        const from = Math.min(row.from + Math.max(0, column - 1), row.to);
        return { from, to: state.wordAt(from)?.to ?? Math.min(from + 1, row.to) };
    }
}
