// Which scene is open, and the menu of the others. Nothing that was typed or painted is dropped on the way.
import { element, find, messageOf, notify, onClick } from './dom.js';
import {
    deleteDraft,
    type Draft,
    listDrafts,
    noteOpenScene,
    readDraft,
    recallOpenScene,
    saveDraft,
    type Scene,
} from './drafts.js';
import { FIRST_NAME, firstText } from './examples.js';
import { fromFragment, isSceneLink } from './link.js';

const FIRST: Scene = { name: FIRST_NAME, text: firstText };
const dates = new Intl.DateTimeFormat(undefined, {
    month: 'short',
    day: 'numeric',
    hour: 'numeric',
    minute: 'numeric',
});
const labelOf = ({ name, time }: Draft): string => `${name}, ${dates.format(new Date(time || 0))}`;

// Otherwise a reload would show the link's scene in place of what has come after it.
function leaveLink(): void {
    if (location.hash) {
        history.replaceState(null, '', location.pathname + location.search);
    }
}

export class Shelf {
    readonly #menu = find('select', 'scenes');
    #scene = FIRST;
    #isUnsaved = false;
    #isPointing = false;

    constructor(
        readonly examples: Map<string, () => string>,
        readonly show: (text: string) => void,
    ) {
        this.#menu.addEventListener('change', () => this.#pick(this.#menu.value));
        this.#menu.addEventListener('pointerdown', () => (this.#isPointing = true));
        this.#menu.addEventListener('keydown', () => (this.#isPointing = false));
        onClick('forget', () => this.#forget());
        addEventListener('hashchange', () => void this.#followLink());
        addEventListener('storage', () => this.#list());
        addEventListener('beforeunload', (event) => {
            if (this.#isUnsaved) {
                event.preventDefault();
            }
        });
    }

    get name(): string {
        return this.#scene.name;
    }

    async start(): Promise<void> {
        if (!(await this.#followLink())) {
            this.#open(recallOpenScene() ?? FIRST);
        }
    }

    saveEdit(text: string): void {
        const draft = this.#save(this.#scene, text);
        this.#isUnsaved = !draft;
        this.#scene = draft ?? this.#scene;
        leaveLink();
        noteOpenScene(this.#scene);
        this.#list();
    }

    /** Keeps a painted world as a draft of its own. */
    savePainting(name: string, text: string): void {
        this.#save({ name: `${name.replace(/ \(painted\)$/, '')} (painted)`, text }, text);
        this.#list();
    }

    #save(before: Scene, text: string): Draft | undefined {
        try {
            return saveDraft(before, text);
        } catch {
            notify('This browser will not keep your edits: its storage is full or turned off. Download or share them.');
            return undefined;
        }
    }

    async #followLink(): Promise<boolean> {
        if (!isSceneLink(location.hash)) {
            return false;
        }
        try {
            this.#open({ name: 'Shared scene', text: await fromFragment(location.hash) });
            return true;
        } catch (error) {
            notify(messageOf(error));
            return false;
        }
    }

    #pick(value: string): void {
        const example = this.examples.get(value);
        leaveLink();
        notify();
        this.#open(example ? { name: value, text: example() } : (readDraft(value) ?? this.#scene));
        // The arrow keys are then for walking, and not for the next scene in the menu.
        if (this.#isPointing) {
            this.#menu.blur();
        }
    }

    #forget(): void {
        if (this.#scene.key && confirm(`Delete your edits to "${this.name}"?`)) {
            deleteDraft(this.#scene.key);
            this.#open(FIRST);
        }
    }

    #open(scene: Scene): void {
        if (!this.#isUnsaved || confirm('Your edits could not be kept in this browser. Leave them?')) {
            this.#isUnsaved = false;
            this.show(scene.text);
            this.#scene = scene;
            noteOpenScene(scene);
        }
        this.#list();
    }

    #list(): void {
        const { name, key = name } = this.#scene;
        const drafts = listDrafts().map((draft) => new Option(labelOf(draft), draft.key));
        const examples = [...this.examples.keys()].map((example) => new Option(example));
        const isListed = [...drafts, ...examples].some(({ value }) => value === key);
        this.#menu.replaceChildren(
            ...(isListed ? [] : [new Option(name, key)]),
            ...(drafts.length ? [element('optgroup', { label: 'Your edits' }, ...drafts)] : []),
            element('optgroup', { label: 'Examples' }, ...examples),
        );
        this.#menu.value = key;
        find('button', 'forget').hidden = !this.#scene.key;
    }
}
