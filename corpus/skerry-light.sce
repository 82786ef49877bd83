; Skerry Light: relight a lighthouse before the mail boat reaches the reef.
; skerry-light.commands is its walkthrough.

/CTL
dialect illustrator
wrap on
carry-limit 6
ink white
paper black
border black

/VOC
NORTH N                      1
SOUTH S                      2
EAST E                       3
WEST W                       4
NE                           5
SW                           8
UP U CLIMB                   9
DOWN D                       10
IN ENTER                     11
OUT                          12

LANTERN                      20
MATCHES                      21
ROPE                         22
SPADE                        23
KEY                          24
CROWBAR BAR                  25
OIL CAN                      26
WICK                         27
FLASK TEA                    28
CRANK HANDLE                 29
LOGBOOK LOG BOOK             30
DOOR                         40
NOTE                         41
RHUBARB                      42
LAMP                         43
CLOCKWORK                    44
SHUTTERS                     45
KEEPER MAN ISBISTER          46
RING                         47
WRECK                        48
STOVE                        49
BOAT SHIP SEA                50

GET TAKE                     100
DROP                         101
WEAR                         102
REMOVE                       103
INVENTORY I                  104
LOOK L                       105
EXAMINE X READ SEARCH        106
LIGHT                        107
DIG                          108
OPEN UNLOCK PRISE FORCE      109
TIE FASTEN                   110
GIVE                         111
TALK ASK SPEAK               112
FILL POUR                    113
FIT CHANGE                   114
WIND TURN                    115
DRINK                        116
WAIT Z                       117
HELP HINT                    118
SCORE                        119
SAVE                         120
LOAD                         121
QUIT Q                       122

; Words from 200 up name things that can be worn.
OILSKIN COAT                 200
BOOTS                        201

/FLG
/0  dark
/5  ship-due          ; The interpreter counts flags 5 to 8 down, once a turn.
/11 cottage-open
/12 tower-open
/13 rope-tied
/14 keeper-warm
/15 lamp-filled
/16 wick-fitted
/17 lamp-lit
/18 lens-turning
/19 shutters-open
/20 key-found
/21 crowbar-found
/22 flask-found
/29 picture
/30 score

/STX
/2
{ink cyan}What now?
/3
{ink cyan}What next?
/4
{ink cyan}Your move, keeper?
/5
{ink cyan}And then?

/LTX
/title
{nowrap}

          {ink yellow}{bright on}SKERRY LIGHT{bright off}{ink white}

      A quillsmith example

You are the relief keeper, and
you have rowed out a day early.
It is dusk, a gale is rising,
and the light is not burning.

The mail boat is due tonight.

Type one or two words, such as
GET ROPE, or HELP for more.

/landing
{ink yellow}The landing{ink white}{newline}
Your dinghy bumps against a stone jetty. Steps climb north towards the dark tower. A boathouse
stands to the west, and a beach runs east.

/boathouse
{ink yellow}The boathouse{ink white}{newline}
It smells of tar and old bait. The keeper's boat is still on its cradle, so he has not left the
rock. The way out is east.

/beach
{ink yellow}The shingle beach{ink white}{newline}
Each wave drags the stones back with a long rattle. The landing is west, and weedy rock pools lie
to the east.

/pools
{ink yellow}The rock pools{ink white}{newline}
The ribs of a wreck stand out of the weed, all that is left of the last night that the light
failed. The beach is back to the west.

/steps
{ink yellow}The steps{ink white}{newline}
Ninety steps are cut in the rock, and an iron rail sings in the wind. They lead up north to the
yard, and down south to the landing.

/yard
{ink yellow}The yard{ink white}{newline}
The tower stands over you to the north. The cottage is east, with a note on its door, and a walled
garden is west. A cliff path goes NE, and the steps go south.

/garden
{ink yellow}The garden{ink white}{newline}
Salt has killed everything but one enormous rhubarb. The gate is east.

/kitchen
{ink yellow}The kitchen{ink white}{newline}
The stove is barely warm, and supper for one is laid and untouched. A ladder goes up and a hatch
leads down. The workshop is east and the yard is west.

/bedroom
{ink yellow}The loft{ink white}{newline}
A narrow bed is made with naval neatness. Rain rattles on the slates. The ladder leads down.

/workshop
{ink yellow}The workshop{ink white}{newline}
Every tool hangs inside its own painted outline. The one marked CRANK is empty. The kitchen is west.

/cellar
{ink yellow}The cellar{ink white}{newline}
Drums and sacks line the walls. A cold draught blows from a crack to the north, too high to reach
from this side. The hatch is up.

/path
{ink yellow}The cliff path{ink white}{newline}
Spray comes over the edge in sheets. Fresh bootprints go north, and none come back. The yard is SW.

/blowhole
{ink yellow}The blowhole{ink white}{newline}
The turf has given way round a black shaft, which booms with every wave. An iron ring is set in the
rock beside it. The path is south.

/cave
{ink yellow}The sea cave{ink white}{newline}
You stand on a ledge above heaving water. The rope leads up, and a low passage goes south.

/passage
{ink yellow}The smugglers' passage{ink white}{newline}
Rotten kegs crumble as you squeeze past. The cave is north. To the south is a crack, with a drop
beyond it.

/foot
{ink yellow}The foot of the tower{ink white}{newline}
The walls are six feet thick, and the gale is only a hum. A stair winds up, and the yard is south.

/stair
{ink yellow}The stair{ink white}{newline}
A great weight hangs on a chain down the middle, run right to the bottom. The stair goes up and down.

/watch
{ink yellow}The watch room{ink white}{newline}
Brass clockwork fills a glass case. It turns the lens above, when somebody has wound it. Iron steps
go up and down.

/top
{ink yellow}The lamp room{ink white}{newline}
The great lamp sits inside a beehive of prisms taller than you are. A small door leads out east to
the gallery, and the steps go down.

/gallery
{ink yellow}The gallery{ink white}{newline}
You cling to a rail high above the reef. Storm shutters are hinged all round the glass. The door
is west.

/OTX
/lit-lantern
a lantern, burning
/lantern
a storm lantern
/matches
a tin of matches
/rope
a coil of rope
/spade
a rusty spade
/key
an iron key
/crowbar
a crowbar
/oil
a can of lamp oil
/wick
a new wick
/flask
a flask of hot tea
/crank
a brass crank
/logbook
the keeper's logbook
/oilskin
a yellow oilskin
/boots
a pair of sea boots
/keeper
Mr Isbister, the keeper
/hanging-rope
your rope, tied to the ring

/OBJ
/lit-lantern   nowhere    LANTERN
/lantern       boathouse  LANTERN
/matches       kitchen    MATCHES
/rope          landing    ROPE
/spade         beach      SPADE
/key           nowhere    KEY
/crowbar       nowhere    CROWBAR
/oil           cellar     OIL
/wick          workshop   WICK
/flask         nowhere    FLASK
/crank         nowhere    CRANK
/logbook       bedroom    LOGBOOK
/oilskin       boathouse  OILSKIN
/boots         bedroom    BOOTS
/keeper        cave
/hanging-rope  nowhere

/CON
/landing    NORTH steps  UP steps  WEST boathouse  EAST beach
/boathouse  EAST landing  OUT landing
/beach      WEST landing
/pools      WEST beach
/steps      NORTH yard  UP yard  SOUTH landing  DOWN landing
/yard       SOUTH steps  DOWN steps  WEST garden
/garden     EAST yard
/kitchen    WEST yard  OUT yard  UP bedroom  EAST workshop
/bedroom    DOWN kitchen
/workshop   WEST kitchen
/path       SW yard  NORTH blowhole
/blowhole   SOUTH path
/cave       SOUTH passage
/passage    NORTH cave  SOUTH cellar
/foot       SOUTH yard  OUT yard  UP stair
/stair      UP watch  DOWN foot
/watch      UP top  DOWN stair
/top        DOWN watch  EAST gallery  OUT gallery
/gallery    WEST top  IN top

/MTX
/help
Move with N, S, E, W, NE, SW, UP and DOWN. Other verbs are GET, DROP, WEAR, REMOVE, EXAMINE, READ,
OPEN, LIGHT, DIG, TIE, GIVE, TALK, FILL, FIT and WIND. I lists what you have, and LOOK, SCORE, SAVE,
LOAD and QUIT do as they say.
/nothing-special
You learn nothing new.
/too-dark
It is too dark for that.
/time-passes
The wind rises a little.
/cottage-locked
The cottage door is locked.
/tower-stuck
The tower door has swollen tight. It would take a lever to open it.
/too-slippery
Your shoes shoot from under you on the weed. You need something with a grip.
/too-wet
The spray is like gravel, and drives you back. Nobody could go that way without a coat.
/too-deep
The shaft is twenty feet deep, and its sides are like glass.
/note
"Gone to see to the fog bell. Key is where it always is, under the pudding. Isbister."
/rhubarb
The earth beneath it has often been dug. It would make a fine pudding.
/wreck-crowbar
Something is wedged between two ribs. You work it loose.
/stove-flask
A flask has been left in the warming oven.
/logbook
"To light her: FILL the LAMP, FIT a WICK, LIGHT the LAMP. WIND the CLOCKWORK and OPEN the SHUTTERS.
A light that stands still is a lie, for they will take it for the harbour."
/lamp-cold
It is cold. It wants oil, a wick and a flame.
/lamp-burning
It is too bright to look at.
/clockwork
It has a square socket, for a crank.
/ring
It would hold a rope, and you on the end of it.
/keeper-cold
He is blue with cold, and his teeth chatter too much for words. He is clutching something.
/keeper-advice
"Never mind my ankle. The light, keeper, the light!"
/sea
Far out to sea, a masthead lamp is coming this way.
/no-flame
You have nothing to light it with.
/lantern-lit
The lantern gives a steady yellow light.
/no-spade
The ground is too hard for bare hands.
/dug-key
The spade rings on something.
/dug-nothing
You find only stones.
/unlocked
The key turns, and stays in the lock. The door swings open.
/prised
The door gives with a crack, and the crowbar flies off over the wall.
/rope-tied
You make the rope fast and drop the end down the shaft.
/keeper-revives
He drinks, and the colour comes back to his face.

"The ground went from under me. I had this with me, to wind the bell. You will want it more than I do."
/save-the-tea
Somebody may need it more than you.
/too-heavy
He is twice your weight, and he is safe where he is.
/filled
The lamp takes every drop.
/no-oil
You have no oil.
/fitted
You thread the wick in and trim it square.
/not-ready
The match burns down to your fingers. The lamp needs both oil and a new wick.
/lamp-lit
The flame creeps round the wick, and the prisms fill with fire.
/wound
You wind until your arms shake. The weight climbs the tower, and overhead the lens begins to turn.
/no-crank
You need the crank.
/shutters-opened
One by one you haul the shutters back and pin them.
/horn-far
{ink green}Far off, a ship's horn sounds.
/horn-near
{ink yellow}The horn sounds again, a good deal nearer.
/engines
{ink red}{bright on}You can hear her engines now.
/wrecked
There is a long, grinding groan from the reef, and then a red rocket.

The lifeboat takes everyone off, but the mail is lost, and so is your post.
/saved
{ink yellow}The beam swings out across the water.{ink white}

For a moment nothing changes. Then the mail boat heels hard over, and slides past the reef with
yards to spare. She gives three blasts on her horn.

In the morning they will send a doctor for Mr Isbister, and somebody to mend the tower door. Until
then, the light is yours.

/PRO response
; A room's exits are tried first, so these are the ways that need something.
NORTH _         AT yard  ZERO tower-open          MESSAGE tower-stuck  DONE
NORTH _         AT yard                           GOTO foot  DESC
EAST _          AT yard  ZERO cottage-open        MESSAGE cottage-locked  DONE
EAST _          AT yard                           GOTO kitchen  DESC
EAST _          AT beach  NOTWORN boots           MESSAGE too-slippery  DONE
EAST _          AT beach                          GOTO pools  DESC
NE _            AT yard  NOTWORN oilskin          MESSAGE too-wet  DONE
NE _            AT yard                           GOTO path  DESC
UP _            AT cellar                         CLEAR dark  GOTO kitchen  DESC
UP _            AT cave                           CLEAR dark  GOTO blowhole  DESC
DOWN _          AT kitchen                        SET dark  GOTO cellar  DESC
DOWN _          AT blowhole  ZERO rope-tied       MESSAGE too-deep  DONE
DOWN _          AT blowhole                       SET dark  GOTO cave  DESC

; The AUTO actions know only the first object with a word, which is the burning lantern.
GET LANTERN     PRESENT lantern                   GET lantern  OK
GET _           NOTZERO dark  ABSENT lit-lantern  MESSAGE too-dark  DONE
GET KEEPER      PRESENT keeper                    MESSAGE too-heavy  DONE
GET _                                             AUTOG  OK
DROP LANTERN    CARRIED lantern                   DROP lantern  OK
DROP _                                            AUTOD  OK
WEAR _                                            AUTOW  OK
REMOVE _                                          AUTOR  OK
INVENTORY _                                       INVEN
LOOK _                                            LET picture 128  DESC

EXAMINE _       NOTZERO dark  ABSENT lit-lantern  MESSAGE too-dark  DONE
EXAMINE NOTE    AT yard                           MESSAGE note  DONE
EXAMINE RHUBARB AT garden                         MESSAGE rhubarb  DONE
EXAMINE WRECK   AT pools  ZERO crowbar-found
        SET crowbar-found  CREATE crowbar  MESSAGE wreck-crowbar  ANYKEY  DESC
EXAMINE STOVE   AT kitchen  ZERO flask-found
        SET flask-found  CREATE flask  MESSAGE stove-flask  ANYKEY  DESC
EXAMINE LOGBOOK PRESENT logbook                   MESSAGE logbook  DONE
EXAMINE LAMP    AT top  ZERO lamp-lit             MESSAGE lamp-cold  DONE
EXAMINE LAMP    AT top                            MESSAGE lamp-burning  DONE
EXAMINE CLOCKWORK AT watch                        MESSAGE clockwork  DONE
EXAMINE RING    AT blowhole                       MESSAGE ring  DONE
EXAMINE KEEPER  PRESENT keeper  ZERO keeper-warm  MESSAGE keeper-cold  DONE
EXAMINE BOAT    AT gallery                        MESSAGE sea  DONE
EXAMINE _                                         MESSAGE nothing-special  DONE

LIGHT _         NOTCARR matches                   MESSAGE no-flame  DONE
LIGHT LAMP      AT top  ZERO lamp-lit  NOTZERO lamp-filled  NOTZERO wick-fitted
        SET lamp-lit  PLUS score 10  MESSAGE lamp-lit  DONE
LIGHT LAMP      AT top  ZERO lamp-lit             MESSAGE not-ready  DONE
LIGHT LANTERN   PRESENT lantern
        SWAP lantern lit-lantern  PLUS score 5  MESSAGE lantern-lit  ANYKEY  DESC

DIG _           NOTCARR spade                     MESSAGE no-spade  DONE
DIG _           AT garden  ZERO key-found
        SET key-found  CREATE key  PLUS score 5  MESSAGE dug-key  ANYKEY  DESC
DIG _                                             MESSAGE dug-nothing  DONE

OPEN SHUTTERS   AT gallery  ZERO shutters-open
        SET shutters-open  PLUS score 10  MESSAGE shutters-opened  DONE
OPEN DOOR       AT yard  CARRIED key
        SET cottage-open  DESTROY key  PLUS score 5  MESSAGE unlocked  DONE
OPEN DOOR       AT yard  CARRIED crowbar
        SET tower-open  DESTROY crowbar  PLUS score 10  MESSAGE prised  DONE
OPEN DOOR       AT yard  ZERO cottage-open        MESSAGE cottage-locked  DONE
OPEN DOOR       AT yard  ZERO tower-open          MESSAGE tower-stuck  DONE

TIE _           AT blowhole  CARRIED rope
        SET rope-tied  DESTROY rope  CREATE hanging-rope  PLUS score 5  MESSAGE rope-tied  DONE

GIVE FLASK      PRESENT keeper  CARRIED flask
        SET keeper-warm  DESTROY flask  CREATE crank  PLUS score 15
        MESSAGE keeper-revives  ANYKEY  DESC
TALK _          PRESENT keeper  ZERO keeper-warm  MESSAGE keeper-cold  DONE
TALK _          PRESENT keeper                    MESSAGE keeper-advice  DONE

FILL _          AT top  CARRIED oil
        SET lamp-filled  DESTROY oil  PLUS score 10  MESSAGE filled  DONE
FILL _          AT top  ZERO lamp-filled          MESSAGE no-oil  DONE
FIT WICK        AT top  CARRIED wick
        SET wick-fitted  DESTROY wick  PLUS score 10  MESSAGE fitted  DONE
WIND _          AT watch  CARRIED crank
        SET lens-turning  DESTROY crank  PLUS score 15  MESSAGE wound  DONE
WIND _          AT watch  ZERO lens-turning       MESSAGE no-crank  DONE

DRINK FLASK     PRESENT flask                     MESSAGE save-the-tea  DONE
WAIT _                                            MESSAGE time-passes  DONE
HELP _                                            MESSAGE help  DONE
SCORE _                                           SCORE  TURNS  DONE
SAVE _                                            SAVE
LOAD _                                            LOAD
QUIT _                                            QUIT  SCORE  END

/PRO process
_ _     AT title
        ANYKEY  LET ship-due 220  GOTO landing  DESC

_ _     NOTZERO lamp-lit  NOTZERO lens-turning  NOTZERO shutters-open
        BEEP 30 100  MESSAGE saved  SCORE  TURNS  END

_ _     EQ ship-due 170  MESSAGE horn-far
_ _     EQ ship-due 80   MESSAGE horn-near
_ _     EQ ship-due 25   MESSAGE engines
_ _     ZERO ship-due    MESSAGE wrecked  SCORE  END

/PIC
/landing ink black paper blue
        PAPER cyan  BLOCK 0 0 32 13
        ; The rock, with the tower and the cottage on it.
        AMOVE 72 72
        LINE 16 10  LINE 18 14  LINE 14 7  LINE 88 0  LINE 14 -9  LINE 18 -10  LINE 10 -12  LINE -178 0
        SHADE 24 4 %10100101
        AMOVE 136 104  GOSUB tower
        AMOVE 168 104  GOSUB cottage
        ; The jetty.
        PAPER blue  INK yellow
        AMOVE 104 71  LINE -40 -47  LINE 56 0  LINE 8 47  LINE -24 0
        SHADE 2 -10 %10001000
        INK white
        AMOVE 8 56    GOSUB wave
        AMOVE 16 24   GOSUB wave
        AMOVE 152 52  GOSUB wave
        AMOVE 200 36  GOSUB wave
        AMOVE 144 12  GOSUB wave
        PAPER cyan  INK black
        AMOVE 24 148  GOSUB gull
        AMOVE 60 132  GOSUB gull 5
        AMOVE 208 156 GOSUB gull 6

/cave ink cyan paper black
        AMOVE 0 40
        LINE 20 50  LINE 14 -10  LINE 16 50  LINE 14 -16  LINE 20 36  LINE 26 6  LINE 4 19
        SHADE -100 -10 %10000010
        AMOVE 140 175
        LINE 4 -21  LINE 24 -6  LINE 10 -30  LINE 12 20  LINE 24 -24  LINE 8 -34  LINE 10 14  LINE 23 -54
        AMOVE 250 168  SHADE 0 0 %10000010
        AMOVE 0 40  LINE 255 0
        ; The rope.
        INK yellow  AMOVE 128 175  LINE 0 -110  LINE 3 -10
        INK white  PAPER blue  BLOCK 0 17 32 5
        AMOVE 20 24  GOSUB wave
        AMOVE 108 12 GOSUB wave
        AMOVE 188 26 GOSUB wave

/top ink yellow paper black
        ; The lens, in rings.
        AMOVE 96 24
        LINE -16 32  LINE 0 56  LINE 16 32  LINE 20 16  LINE 24 0  LINE 20 -16  LINE 16 -32  LINE 0 -56
        LINE -16 -32  LINE -64 0
        AMOVE 88 40   LINE 80 0
        AMOVE 80 56   LINE 96 0
        AMOVE 80 112  LINE 96 0
        AMOVE 88 128  LINE 80 0
        AMOVE 96 144  LINE 64 0
        AMOVE 128 48   SHADE 0 0 %10100101
        AMOVE 128 120  SHADE 0 0 %10100101
        ; The burner.
        AMOVE 120 57  LINE 4 22  LINE -8 6  LINE 24 0  LINE -8 -6  LINE 4 -22
        FILL -8 4
        ; The window bars and the floor.
        INK cyan
        AMOVE 0 16  LINE 255 0
        AMOVE 8 16    GOSUB pane
        AMOVE 192 16  GOSUB pane

/tower subroutine
        LINE 4 48  LINE -4 0  LINE 0 3  LINE 6 0  LINE 0 10  LINE 6 6  LINE 6 -6  LINE 0 -10  LINE 6 0
        LINE 0 -3  LINE -4 0  LINE 4 -48
        MOVE -1 12  LINE -22 0  MOVE 1 12  LINE 20 0  FILL -10 -6
        MOVE -1 12  LINE -18 0  MOVE 1 12  LINE 16 0  FILL -8 -6

/cottage subroutine
        LINE 0 12  LINE 6 8  LINE 20 0  LINE 6 -8  LINE 0 -12
        MOVE 0 12  LINE -32 0  FILL 16 4

/wave subroutine
        LINE 6 3  LINE 6 -3  LINE 6 3  LINE 6 -3  LINE 6 3  LINE 6 -3

/gull subroutine
        LINE 8 4  LINE 6 -6  LINE 6 6  LINE 8 -4

/pane subroutine
        LINE 0 152  LINE 55 0  LINE 0 -152  LINE -55 76  LINE 55 76  MOVE -55 0  LINE 55 -76  LINE -55 -76
