// Says that the game is won or lost. The world goes on behind the card, which can be put away.
import { find, onClick, setText } from './dom.js';
import type { Game } from './game.js';

export class Ending {
    readonly #card = find('div', 'ending');
    /** Undefined while the game goes on. */
    #isWon: boolean | undefined;

    constructor(restart: () => void) {
        onClick('again', restart);
        onClick('go-on', () => (this.#card.hidden = true));
    }

    /** For a new world, which may end as the last did before a frame is drawn. */
    forget(): void {
        this.#isWon = undefined;
        this.#card.hidden = true;
    }

    update({ ending }: Game): void {
        if (ending?.isWon === this.#isWon) {
            return;
        }
        this.#isWon = ending?.isWon;
        this.#card.hidden = !ending;
        if (ending) {
            this.#card.className = ending.isWon ? 'won' : 'lost';
            setText(find('h2', 'ending-title'), ending.isWon ? 'You have won' : 'You have died');
            setText(find('p', 'ending-words'), ending.words());
        }
    }
}
