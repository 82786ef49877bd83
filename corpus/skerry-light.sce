; Skerry Light: relight a lighthouse before the mail boat reaches the reef.
; skerry-light.commands is its walkthrough.

/CTL
dialect late
split-row 14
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
NW                           6
SE                           7
SW                           8
UP U                         9
DOWN D                       10
IN ENTER                     11
OUT                          12

LANTERN                      20
MATCHES TIN                  21
ROPE                         22
SPADE                        23
KEY                          24
CROWBAR BAR                  25
OIL CAN                      26
WICK                         27
FLASK TEA                    28
CRANK HANDLE                 29
LOGBOOK LOG BOOK             30
DOOR COTTAGE TOWER           40
NOTE                         41
RHUBARB EARTH                42
LAMP                         43
CLOCKWORK CASE               44
SHUTTERS                     45
KEEPER MAN ISBISTER MR       46
RING                         47
WRECK RIBS WEED              48
STOVE OVEN                   49
BOAT SHIP SEA                50
HATCH LADDER STAIR STEPS     51
SHAFT BLOWHOLE HOLE          52

GET TAKE PICK                100
DROP                         101
WEAR                         102
REMOVE                       103
INVENTORY I                  104
LOOK L                       105
EXAMINE X READ SEARCH        106
LIGHT STRIKE                 107
DIG                          108
OPEN UNLOCK PRISE FORCE      109
TIE FASTEN                   110
GIVE                         111
TALK ASK SPEAK               112
FILL POUR                    113
FIT CHANGE PUT               114
WIND TURN                    115
DRINK                        116
WAIT Z                       117
HELP HINT                    118
SCORE                        119
SAVE                         120
LOAD                         121
QUIT Q                       122
CLIMB                        123
USE                          124
JUMP SWIM                    125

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
/33 verb              ; The numbers of a command's two words, or 255 for none.
/34 noun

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
{ink yellow}{bright on}SKERRY LIGHT{bright off}{ink white}{newline}
You are the relief keeper, a day early. It is dusk, a gale is rising, the mail boat is due tonight,
and the light is not burning.

Type one or two words, such as GET ROPE, or HELP for more.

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
a can of oil
/wick
a new wick
/flask
a flask of hot tea
/crank
a brass crank
/logbook
a salt-stained logbook
/oilskin
a yellow oilskin
/boots
a pair of rubber boots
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
/dark-drop
You would never find it again in the dark.
/keep-it
You will need it to get back.
/two-words
Two words are enough, such as GET ROPE or WEAR COAT.
/up-or-down
Say which way: UP or DOWN.
/which-door
Say which way: NORTH for the tower, or EAST for the cottage.
/how
Say what to do with it, such as OPEN DOOR or TIE ROPE.
/no-jumping
One missing keeper is enough for one night.
/cannot
That cannot be done.
/done-already
That is seen to already.
/open-already
No door here needs opening.
/hatch-down
It is open, and leads down into the dark.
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
/doors
The cottage door has a big iron lock. The tower door has none, but the damp has swollen it.
/shutters
While they are shut, no light can get out.
/stove-warm
It is barely warm, and there is nothing more in it.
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
/what-to-light
It flares, and goes out. Say what you want to light.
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
/nothing-to-tie
There is nothing here that needs a rope.
/rope-needed
It is better where it is.
/keeper-refuses
He shakes his head. Only something hot would do him any good.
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
/no-wick
You have no wick.
/fitted
You thread the wick in and trim it square.
/lantern-full
The lantern has oil enough for the night.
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
; Other ways to say a thing are turned into the usual one, for the entries below.
LOOK _          LT noun 255                       LET verb 106  ; EXAMINE
OPEN STOVE                                        LET verb 106  ; EXAMINE
OPEN LOGBOOK                                      LET verb 106  ; EXAMINE
WIND KEY                                          LET verb 109  LET noun 40  ; OPEN DOOR
FIT CRANK                                         LET verb 115  ; WIND
FIT OIL                                           LET verb 113  ; FILL
FIT OILSKIN                                       LET verb 102  ; WEAR
FIT BOOTS                                         LET verb 102  ; WEAR
OIL LAMP                                          LET verb 113  ; FILL
GIVE KEEPER     CARRIED flask                     LET noun 28   ; FLASK
LIGHT WICK      AT top                            LET noun 43   ; LAMP
LIGHT LIGHT     AT top                            LET noun 43   ; LAMP
_ _             GT verb 12  EQ noun 43  NOTAT top
        LET noun 20  ; Elsewhere, LAMP is the LANTERN.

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
IN _            AT yard                           MESSAGE which-door  DONE
IN _            AT landing                        GOTO boathouse  DESC
CLIMB _                                           MESSAGE up-or-down  DONE
JUMP _                                            MESSAGE no-jumping  DONE

; Nothing that the player needs can be left where it could not be fetched.
DROP _          NOTZERO dark  ABSENT lit-lantern  MESSAGE dark-drop  DONE
DROP BOOTS      AT pools  PRESENT boots           MESSAGE keep-it  DONE
DROP OILSKIN    ATGT cellar  ATLT foot  PRESENT oilskin
        MESSAGE keep-it  DONE

; The AUTO actions know only the first object with a word, which is the burning lantern.
GET LANTERN     PRESENT lantern                   GET lantern  OK
GET _           NOTZERO dark  ABSENT lit-lantern  MESSAGE too-dark  DONE
GET KEEPER      PRESENT keeper                    MESSAGE too-heavy  DONE
GET ROPE        PRESENT hanging-rope              MESSAGE rope-needed  DONE
GET UP                                            MESSAGE two-words  DONE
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
EXAMINE STOVE   AT kitchen                        MESSAGE stove-warm  DONE
EXAMINE DOOR    AT yard                           MESSAGE doors  DONE
EXAMINE SHAFT   AT blowhole                       MESSAGE too-deep  DONE
EXAMINE SHUTTERS AT gallery                       MESSAGE shutters  DONE
EXAMINE LOGBOOK PRESENT logbook                   MESSAGE logbook  DONE
EXAMINE LAMP    AT top  ZERO lamp-lit             MESSAGE lamp-cold  DONE
EXAMINE LAMP    AT top                            MESSAGE lamp-burning  DONE
EXAMINE CLOCKWORK AT watch                        MESSAGE clockwork  DONE
EXAMINE RING    AT blowhole                       MESSAGE ring  DONE
EXAMINE KEEPER  PRESENT keeper  ZERO keeper-warm  MESSAGE keeper-cold  DONE
EXAMINE BOAT    AT gallery                        MESSAGE sea  DONE
EXAMINE BOAT    AT beach                          MESSAGE sea  DONE
EXAMINE _                                         MESSAGE nothing-special  DONE

LIGHT _         NOTCARR matches                   MESSAGE no-flame  DONE
LIGHT LAMP      AT top  ZERO lamp-lit  NOTZERO lamp-filled  NOTZERO wick-fitted
        SET lamp-lit  PLUS score 10  MESSAGE lamp-lit  DONE
LIGHT LAMP      AT top  ZERO lamp-lit             MESSAGE not-ready  DONE
LIGHT LANTERN   PRESENT lantern
        SWAP lantern lit-lantern  PLUS score 5  MESSAGE lantern-lit  ANYKEY  DESC
LIGHT LAMP                                        MESSAGE done-already  DONE
LIGHT LANTERN   PRESENT lit-lantern               MESSAGE done-already  DONE
LIGHT MATCHES                                     MESSAGE what-to-light  DONE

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
OPEN DOOR                                         MESSAGE open-already  DONE
OPEN SHUTTERS   AT gallery                        MESSAGE done-already  DONE
OPEN HATCH      AT kitchen                        MESSAGE hatch-down  DONE

TIE _           AT blowhole  CARRIED rope
        SET rope-tied  DESTROY rope  CREATE hanging-rope  PLUS score 5  MESSAGE rope-tied  DONE
TIE _           PRESENT hanging-rope              MESSAGE done-already  DONE
TIE _           CARRIED rope                      MESSAGE nothing-to-tie  DONE

GIVE FLASK      PRESENT keeper  CARRIED flask
        SET keeper-warm  DESTROY flask  CREATE crank  PLUS score 15
        MESSAGE keeper-revives  ANYKEY  DESC
GIVE _          PRESENT keeper  ZERO keeper-warm  MESSAGE keeper-refuses  DONE
TALK _          PRESENT keeper  ZERO keeper-warm  MESSAGE keeper-cold  DONE
TALK _          PRESENT keeper                    MESSAGE keeper-advice  DONE

FILL LANTERN                                      MESSAGE lantern-full  DONE
FILL _          AT top  CARRIED oil
        SET lamp-filled  DESTROY oil  PLUS score 10  MESSAGE filled  DONE
FILL _          AT top  ZERO lamp-filled          MESSAGE no-oil  DONE
FILL _          AT top                            MESSAGE done-already  DONE
FIT WICK        AT top  CARRIED wick
        SET wick-fitted  DESTROY wick  PLUS score 10  MESSAGE fitted  DONE
FIT WICK        AT top  ZERO wick-fitted          MESSAGE no-wick  DONE
FIT WICK        AT top                            MESSAGE done-already  DONE
WIND _          AT watch  CARRIED crank
        SET lens-turning  DESTROY crank  PLUS score 15  MESSAGE wound  DONE
WIND _          AT watch  ZERO lens-turning       MESSAGE no-crank  DONE
WIND _          AT watch                          MESSAGE done-already  DONE

DRINK FLASK     PRESENT flask                     MESSAGE save-the-tea  DONE
USE _                                             MESSAGE how  DONE
WAIT _                                            MESSAGE time-passes  DONE
HELP _                                            MESSAGE help  DONE
SCORE _                                           SCORE  TURNS  DONE
SAVE _                                            SAVE
LOAD _                                            LOAD
QUIT _                                            QUIT  SCORE  END

; A command that was reworded counts as answered, so the interpreter would say nothing.
_ _             GT verb 12                        MESSAGE cannot

/PRO process
_ _     AT title
        ANYKEY  LET ship-due 255  GOTO landing  DESC

_ _     NOTZERO lamp-lit  NOTZERO lens-turning  NOTZERO shutters-open
        BEEP 30 100  MESSAGE saved  SCORE  TURNS  END

_ _     EQ ship-due 190  MESSAGE horn-far
_ _     EQ ship-due 80   MESSAGE horn-near
_ _     EQ ship-due 25   MESSAGE engines
_ _     ZERO ship-due    MESSAGE wrecked  SCORE  END

/PIC
; Text starts on row 14, so in play only what is above y = 64 is seen.
/title ink black paper black
        ; Night, and the light as it should be.
        PAPER blue  BLOCK 0 0 32 11  PAPER keep
        INK white
        PLOT 14 106  PLOT 62 122  PLOT 94 114  PLOT 118 171  PLOT 134 126  PLOT 206 172  PLOT 222 122  PLOT 250 130
        ; The beams.
        INK yellow
        PLOT 159 158  LINE -159 14  LINE 0 -40  LINE 159 21  LINE 0 5  FILL -139 -8
        PLOT 192 158  LINE 63 7  LINE 0 -22  LINE -63 10  LINE 0 5  FILL 48 -3
        ; The mail boat.
        INK black
        PLOT 30 88  LINE -6 8  LINE 12 0  LINE 0 5  LINE 10 0  LINE 1 7  LINE 6 0  LINE -1 -7  LINE 8 0  LINE 0 -5
        LINE 12 0  LINE -4 -8  LINE -38 0  FILL 10 4
        GOSUB skerry
        ; The swell, and the lights on it.
        INK blue
        PLOT 0 87  LINE 255 0  SHADE -127 -47 %01010101
        INK yellow  BLOCK 20 12 4 1  BLOCK 21 14 2 1  BLOCK 21 17 2 1  BLOCK 5 11 2 1
        ; The lamp and the cottage window.
        PAPER yellow  BLOCK 26 9 1 1  INK white  PAPER white  BRIGHT on  BLOCK 21 2 2 1

/landing ink black paper black
        ; Dusk, in bands that melt into each other.
        INK blue     PAPER blue     BLOCK 0 0 32 5
        INK blue     PAPER magenta  AMOVE 0 135  GOSUB haze-row
        INK magenta  PAPER red      AMOVE 0 127  GOSUB haze-row
        INK red      PAPER yellow   AMOVE 0 119  GOSUB haze-row
        BLOCK 0 8 32 3  BLOCK 20 7 4 1  PAPER red  BLOCK 20 6 4 1  PAPER magenta  BLOCK 20 5 4 1
        PAPER blue  BLOCK 0 11 32 11  PAPER keep
        ; The sun, and its path on the water.
        PLOT 40 88  LINE 1 7  LINE 4 7  LINE 7 4  LINE 7 1  LINE 7 -1  LINE 7 -4  LINE 4 -7  LINE 1 -7  LINE -38 0
        FILL 19 8
        INK yellow
        PLOT 40 86  LINE 38 0  PLOT 42 85  LINE 34 0  PLOT 46 81  LINE 28 0  PLOT 48 80  LINE 22 0
        PLOT 50 75  LINE 20 0  PLOT 54 69  LINE 12 0  PLOT 52 61  LINE 14 0  PLOT 56 53  LINE 7 0
        GOSUB skerry
        INK black
        PLOT 104 87  LINE 8 -7  LINE 20 -4  LINE 16 -12  LINE 36 0  LINE 20 8  LINE 28 -2  LINE 23 -6  FILL -79 16
        INK cyan
        AMOVE 0 76  GOSUB wave  AMOVE 84 66  GOSUB wave  AMOVE 8 52  GOSUB wave  AMOVE 84 50  GOSUB wave
        AMOVE 200 54  GOSUB wave  AMOVE 212 30  GOSUB wave  AMOVE 24 16  GOSUB wave
        INK white  AMOVE 36 156  GOSUB gull  AMOVE 84 146  GOSUB gull 5  AMOVE 216 162  GOSUB gull 6
        ; The jetty and the dinghy.
        INK yellow
        PLOT 112 0  LINE 40 63  LINE 23 0  LINE 8 -63  SHADE -33 20 %10100101
        INK red
        PLOT 72 39  LINE 8 -11  LINE 28 0  LINE 3 11  LINE -39 0  FILL 18 -6

/cave ink black paper black
        ; Daylight falls down the shaft.
        PAPER cyan  BLOCK 0 0 32 11  PAPER blue  BLOCK 0 11 32 11  PAPER keep
        PLOT 112 175  LINE -4 -15  LINE -12 -8  LINE -6 -20  LINE -8 16  LINE -16 -8  LINE -8 -28  LINE -10 18
        LINE -18 -8  LINE -8 -22  LINE -22 -12  FILL 8 80
        PLOT 144 175  LINE 8 -15  LINE 22 -10  LINE 8 -24  LINE 8 20  LINE 20 -4  LINE 12 -28  LINE 10 14
        LINE 8 -24  LINE 15 -16  FILL -7 80
        ; The ledge, the keeper and his rope.
        PLOT 0 87  LINE 36 3  LINE 60 1  LINE 54 -3  LINE -10 -12  LINE -22 -6  LINE -38 -6  LINE -40 -8
        LINE -40 -4  FILL 40 24
        PLOT 72 91  LINE 0 11  LINE 4 5  LINE -3 4  LINE 3 5  LINE 5 0  LINE 3 -5  LINE -3 -4  LINE 5 -6  LINE 8 2
        LINE 8 -9  LINE 4 2  LINE 0 -5  FILL -26 7
        INK red
        PLOT 127 175  LINE 0 -63  LINE 4 -14  LINE 2 0  LINE -4 14  LINE 0 63  LINE -1 0  LINE 0 -63  LINE 4 -14
        INK cyan
        AMOVE 160 78  GOSUB wave  AMOVE 208 72  GOSUB wave  AMOVE 148 58  GOSUB wave  AMOVE 200 46  GOSUB wave
        AMOVE 64 36  GOSUB wave  AMOVE 120 26  GOSUB wave  AMOVE 16 18  GOSUB wave  AMOVE 188 12  GOSUB wave

/top ink black paper black
        ; The windows, with the sea beyond them.
        PAPER blue  BLOCK 0 0 32 13
        AMOVE 0 72  GOSUB pane  AMOVE 40 72  GOSUB pane  AMOVE 176 72  GOSUB pane  AMOVE 216 72  GOSUB pane
        ; The lens, in rings.
        INK cyan  PAPER keep
        PLOT 104 80  LINE -12 16  LINE -4 16  LINE 0 24  LINE 4 15  LINE 12 14  LINE 16 8  LINE 15 0  LINE 16 -8
        LINE 12 -14  LINE 4 -15  LINE 0 -24  LINE -4 -16  LINE -12 -16  LINE -47 0
        PLOT 98 88  LINE 59 0  PLOT 92 96  LINE 71 0  PLOT 90 104  LINE 75 0  PLOT 90 144  LINE 75 0
        PLOT 93 152  LINE 69 0  PLOT 100 160  LINE 55 0
        AMOVE 128 84  FILL 0 0  FILL 0 16  FILL 0 64  FILL 0 80  SHADE 0 8 %10100101  SHADE 0 72 %10100101
        ; The burner and its pedestal.
        INK yellow
        PLOT 114 105  LINE 10 7  LINE 0 6  LINE -8 6  LINE 0 4  LINE 23 0  LINE 0 -4  LINE -8 -6  LINE 0 -6
        LINE 10 -7  LINE -27 0  FILL 14 19
        PLOT 104 79  LINE 8 -15  LINE 0 -40  LINE -16 -16  LINE 63 0  LINE -16 16  LINE 0 40  LINE 8 15  LINE -47 0
        FILL 24 -39
        INK red  BLOCK 14 15 4 1  BLOCK 14 18 4 1

; The rock, the cottage and the tower.
/skerry subroutine
        INK black
        PLOT 104 88  LINE 12 3  LINE 8 8  LINE 16 2  LINE 8 -5  LINE 107 0
        PLOT 104 88  LINE 151 0  FILL -119 4
        PLOT 201 96  LINE 0 10  LINE -3 0  LINE 6 5  LINE 24 0  LINE 6 -5  LINE -3 0  LINE 0 -10  FILL -15 6
        ; The dome, the lantern and the gallery.
        PLOT 163 160  LINE 4 6  LINE 7 3  LINE 1 6  LINE 1 0  LINE 1 -6  LINE 7 -3  LINE 4 -6  LINE -25 0  FILL 13 3
        PLOT 166 159  LINE 0 -7  LINE 1 0  LINE 0 7
        PLOT 184 159  LINE 0 -7  LINE 1 0  LINE 0 7
        PLOT 158 151  LINE 4 -7  LINE 27 0  LINE 4 7  LINE -35 0  FILL 18 -4
        INK white
        PLOT 165 143  LINE -5 -47  LINE 31 0  LINE -5 47  LINE -21 0  FILL 11 -23
        INK red  BLOCK 20 4 4 1  BLOCK 20 7 4 2

/wave subroutine
        LINE 6 3  LINE 6 -3  LINE 6 3  LINE 6 -3  LINE 6 3  LINE 6 -3

/gull subroutine
        LINE 8 4  LINE 6 -6  LINE 6 6  LINE 8 -4

; A row of haze leaves a gap for the tower, whose cells have no colour to spare.
/haze-row subroutine
        GOSUB haze  GOSUB haze  GOSUB haze  GOSUB haze  GOSUB haze  MOVE 32 0  GOSUB haze  GOSUB haze

/haze subroutine
        GOSUB streak  MOVE 0 -1  GOSUB streak  MOVE 0 -2  GOSUB streak  MOVE 0 -3  GOSUB streak  MOVE 32 6

/streak subroutine
        LINE 31 0  LINE -31 0

/pane subroutine
        LINE 0 103  LINE 39 -51  LINE -39 -52  MOVE 39 0  LINE 0 103  LINE -39 -51  LINE 39 -52
