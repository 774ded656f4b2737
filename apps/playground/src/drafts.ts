// Edited scenes, kept in the browser. Each has a key of its own, so that tabs do not write over each other.

export interface Scene {
    name: string;
    text: string;
    /** Of its draft, once it has been edited. */
    key?: string;
}

export interface Draft extends Required<Scene> {
    time: number;
}

const DRAFT = 'athanor-playground/draft/';
const OPEN = 'athanor-playground/open';

// A browser may forbid storage, and then there is nothing to read.
function read(storage: 'localStorage' | 'sessionStorage', key: string): Scene | undefined {
    try {
        const scene = JSON.parse(window[storage].getItem(key) ?? '{}') as Partial<Scene>;
        return typeof scene.name === 'string' && typeof scene.text === 'string' ? (scene as Scene) : undefined;
    } catch {
        return undefined;
    }
}

export const readDraft = (key: string): Draft | undefined => read('localStorage', key) as Draft | undefined;

/** Newest first. */
export function listDrafts(): Draft[] {
    try {
        const keys = Object.keys(localStorage).filter((key) => key.startsWith(DRAFT));
        return keys.flatMap((key) => readDraft(key) ?? []).sort((a, b) => b.time - a.time);
    } catch {
        return [];
    }
}

/** Throws if the browser will not keep it. If another tab has changed the draft, this one gets a new draft. */
export function saveDraft(before: Scene, text: string): Draft {
    const isOurs = before.key !== undefined && readDraft(before.key)?.text === before.text;
    const key = (isOurs ? before.key : undefined) ?? DRAFT + Math.random().toString(36).slice(2);
    const draft = { name: before.name, text, key, time: Date.now() };
    localStorage.setItem(key, JSON.stringify(draft));
    return draft;
}

export function deleteDraft(key: string): void {
    localStorage.removeItem(key);
}

/** What this tab showed before it was reloaded. */
export const recallOpenScene = (): Scene | undefined => read('sessionStorage', OPEN);

export function noteOpenScene(scene: Scene): void {
    try {
        sessionStorage.setItem(OPEN, JSON.stringify(scene));
    } catch {
        // A reload then shows the first scene, and the drafts are still in the menu.
    }
}
