#include "game/rooms.h"

// clang-format off
const char game_rooms[ROOM_COUNT][ROOM_HEIGHT][ROOM_WIDTH + 1] = {
    [ROOM_CAMP] = {
        "##,;;,#...#.&.W##",
        "#;;*;;,.......w.#",
        ",;--;;,....B.....",
        ";-~~-;,..........",
        ";-~{-*,..........",
        ",;--;,...........",
        ".,;;,...@........",
        "..,..............",
        "...........ooo...",
        "..B.......ooooo,.",
        "...........ooo;;,",
        "#....b......,;;O#",
        "##!...#...#,;*O##",
    },
    [ROOM_VAULT] = {
        "#################",
        "#################",
        "####.........####",
        "###.B.......B.###",
        "##.z..:::::..z.##",
        "##...::!:!::...##",
        "##...:::$:::...##",
        "##...::!:!::...##",
        "##.z..:::::..z.##",
        "###.B.......B.###",
        "####.........####",
        "#################",
        "#################",
    },
    [ROOM_STORE] = { // an oil trail to a barrel store
        "#################",
        "#..b......#OO.OO#",
        "#.........#OoooO#",
        "#..ooooooooooz.O#",
        "#.oo......#.ooOO#",
        "#.o.......###o###",
        "#.oo.........o..#",
        "#..o.....s...oo.#",
        "#..ooo........o.#",
        "#....oo..##..ooO#",
        "#B....o..##.OOoO#",
        "#...........WOOO#",
        "#################",
    },
    [ROOM_DAM] = { // a reservoir above lava
        "RRRRRR#...#######",
        "RRRRRR#......B.##",
        "RRRRRR#./.......#",
        "##SSS##.........#",
        "#._____.........#",
        "#.._____LL......#",
        "#..__LLLLLLL....#",
        "#..LLLLLLLLLL...#",
        "#..LLLLLLLLLL.G.#",
        "#...LLLLLLLL....#",
        "#.....LLL.......#",
        "##.............##",
        "#################",
    },
    [ROOM_CRYPT] = {
        "#################",
        "##.z.#.....#.z.##",
        "##.............##",
        "##..#..#.#..#..##",
        "#...............#",
        "#..B...---...B..#",
        "#......-~-......#",
        "#...s..---..s...#",
        "#...............#",
        "##..#..#.#..#..##",
        "##.............##",
        "##.!.#.....#.z.##",
        "#################",
    },
    [ROOM_LIBRARY] = {
        "#################",
        "#HHHHHH...HHHHHH#",
        "#.......:.....r.#",
        "#.HHHH.:::.HHHH.#",
        "#......:::......#",
        "#..:::::::::::..#",
        "#.:::::::::::::.#",
        "#..:::::::::::..#",
        "#..r...:::....b.#",
        "#.HHHH.:::.HHHH.#",
        "#.......:.......#",
        "#HHH.B.....B.W!W#",
        "#################",
    },
};
// clang-format on

const char game_footing[] = ".,;*-o_:@+Xkbw!$/rszG";

const char game_legend[] = "    \",\": grass\n"
                           "    \";\": tallGrass\n"
                           "    \"*\": poppy\n"
                           "    \"-\": { floor: 1.3, pour: { water: 0.5 } }\n"
                           "    \"~\": { floor: 0, pour: { water: 1.8 } }\n"
                           "    \"{\": { floor: 0, pour: { water: 1.8 }, spawn: fountain }\n"
                           "    R: { floor: 3.5, pour: { water: 5 } }\n"
                           "    S: { floor: 3, spawn: sluice }\n"
                           "    _: { floor: 1.7 }\n"
                           "    L: { floor: 0, pour: { lava: 1.3 } }\n"
                           "    o: { floor: 1.3, pour: { oil: 0.65 } }\n"
                           "    O: oilBarrel\n"
                           "    W: waterBarrel\n"
                           "    b: oilBottle\n"
                           "    w: waterBottle\n"
                           "    \"!\": qiPotion\n"
                           "    $: philosophersStone\n"
                           "    +: plainDoor\n"
                           "    X: vaultDoor\n"
                           "    k: vaultKey\n"
                           "    /: sluiceLever\n"
                           "    \"&\": radio\n"
                           "    B: brazier\n"
                           "    H: bookcase\n"
                           "    \":\": rug\n"
                           "    r: caveRat\n"
                           "    s: cryptSkeleton\n"
                           "    z: sleepingSkeleton\n"
                           "    G: caveGolem\n";
