// The page's words in Russian. The terms are those of the game's own text.

/** @type {Record<Target, string>} */
const NAMES = {
  red: "Красная",
  green: "Зелёная",
  blue: "Синяя",
  yellow: "Жёлтая",
  purple: "Фиолетовая",
  rainbow: "Радуга",
  arrow: "Стрелка",
  leader: "Лидер",
};
const ACCUSATIVE = { red: "красную", green: "зелёную", blue: "синюю", yellow: "жёлтую", purple: "фиолетовую" };
const INSTRUMENTAL = { red: "красной", green: "зелёной", blue: "синей", yellow: "жёлтой", purple: "фиолетовой" };

/** @type {(count: number, one: string, few: string, many: string) => string} */
const counted = (count, one, few, many) => {
  const form = new Intl.PluralRules("ru").select(count);
  const noun = form === "one" ? one : form === "many" ? many : few;
  return `${count.toLocaleString("ru", { maximumFractionDigits: 2 })} ${noun}`;
};
/** @type {(items: string[]) => string} */
const list = (items) => new Intl.ListFormat("ru").format(items);
/** @type {(order: string) => string} */
const ordered = (order) => (order === "top" ? "верхняя" : "нижняя");

/** @type {typeof import("./en.js").en} */
export const ru = {
  title: "Панцирный спринт",
  taglines: {
    secret: "Пять черепах, одна капуста — и никто не знает, где чья черепаха.",
    open: "Пять черепах, одна капуста — и все видят, где чья черепаха.",
  },
  otherLanguage: "English",
  names: NAMES,
  start: "СТАРТ",
  home: "Меню",
  close: "Закрыть",
  back: "Назад",
  speed: "Скорость",
  speeds: { slow: "Медленно", normal: "Обычно", fast: "Быстро", instant: "Сразу" },

  newGame: "Новая игра",
  seats: "Игроков",
  people: "Из них людей",
  games: "Матчи",
  gamesInSeries: "Матчей в серии",
  oneGame: "Один",
  series: "Серия",
  player: (number) => `Игрок ${number}`,
  nameOfSeat: (number) => `Имя игрока ${number}`,
  botOfSeat: (number) => `Бот на месте ${number}`,
  nicknames: new Map([
    ["random", "Непоседа"],
    ["child", "Малыш"],
    ["greedy:mistakes=0.3", "Растяпа"],
    ["greedy", "Жадина"],
    ["neural:mistakes=0.3", "Соня"],
    ["learned", "Ученик"],
    ["neural", "Умник"],
  ]),
  botKinds: {
    random: "ходит наугад",
    child: "очень простой, как ребёнок",
    "greedy:mistakes=0.3": "очень простой, часто ошибается",
    greedy: "простой",
    "neural:mistakes=0.3": "умный, но часто ошибается",
    learned: "средний",
    neural: "сильный",
    mc: "сильнейший",
    cheat: "ЖУЛИК: знает все роли",
    exec: "внешняя программа",
  },
  cheat: "жулик",
  play: "Играть",
  preparing: "Боты разминаются…",
  resume: "Вернуться к игре",
  lastResults: "Итоги прошлой игры",
  giveUp: "Бросить эту игру",
  confirmGiveUp: "Бросить эту игру? Вернуться к ней будет нельзя.",
  waiting: "Ждём ответа сервера",
  recordedIn: (file) => `Сыгранные матчи записываются в ${file}.`,
  notRecordedIn: (file) => `Новые матчи не записываются в ${file}. Причина указана в терминале.`,
  watchLog: (games) => `Смотреть журнал: ${counted(games, "матч", "матча", "матчей")}`,

  screens: "Экраны",
  onPhones: "Телефоны",
  onOneScreen: "Один общий",
  joinsByPhone: "Играет с телефона",
  qrCode: "QR-код, который ведёт к этому столу",
  scanToJoin: "Сканируйте, чтобы войти",
  orOpen: "или откройте в той же сети",
  andTypeCode: "и введите код",
  emptySeat: (number) => `Место ${number} свободно`,
  giveToBot: "Отдать боту…",
  notReady: "ждём",
  freeSeat: (name) => `Освободить место: ${name}`,
  confirmFreeSeat: (name) => `Освободить место игрока ${name}? Кто его займёт, получит его черепаху, карты и очки.`,
  enterCode: "Код с экрана ведущего",
  join: "Войти",
  yourName: "Ваше имя",
  takeSeat: (number) => `Занять место ${number}`,
  waitingForTable: "Ждём, когда ведущий начнёт игру…",
  noEmptySeat: "Все места заняты. Ведущий может освободить одно из них.",
  waitingForSeats: "Ждём, когда все займут места…",
  waitingFor: (names) => `Ждём игроков: ${list(names)}…`,
  seatIsEmpty: (name) => `Ждём, когда кто-нибудь займёт место игрока ${name}…`,
  hostPlaysAgain: "Если ведущий начнёт новую игру, место останется за вами.",
  reconnecting: "Сервер не отвечает. Пробуем снова…",

  gameOf: (game, games) => `Матч ${game} из ${games}`,
  gameNumber: (game) => `Матч ${game}`,
  secretRole: "Ваша тайная роль",
  onlyFor: (name) => `Смотрит только ${name}`,
  lookAway: "Остальные, отвернитесь.",
  drawRole: "Одна из пяти черепах — ваша. Переверните карту.",
  showRole: "Показать мою черепаху",
  youAre: (colour) => `Ваша — ${NAMES[colour].toLowerCase()}!`,
  keepSecret: "Доведите её до капусты и держите цвет в секрете.",
  openTrack: "Открыть дорожку",
  hideAndPass: "Скрыть и передать дальше",
  passScreen: (name) => `Ходит ${name}. Остальные, отвернитесь.`,
  showCards: (name) => `${name}: показать карты`,
  coverAgain: "Скрыть мои карты",
  yourTurtle: "Ваша черепаха",
  hidden: "Секрет",
  owns: (colour) => `играет за ${ACCUSATIVE[colour]}`,
  yourTurn: "Ваш ход. Выберите карту.",
  turnOf: (name) => `${name}, выберите карту.`,
  thinking: (name) => `${name} думает…`,
  pickTurtle: "Какую черепаху переместить?",
  pickLastTurtle: "Отстают сразу несколько. Какую выбрать?",
  otherCard: "Другая карта",
  mustPass: "Ни одной картой нельзя сделать разрешённый ход, поэтому вы его пропускаете. Карты остаются у вас.",
  pass: "Пропустить ход",
  pile: (cards) => counted(cards, "карта", "карты", "карт"),
  card: (target, steps) => `${NAMES[target]}, ${steps > 0 ? "вперёд" : "назад"} на ${Math.abs(steps)}`,
  blocked: (target, field) => {
    const who = { ...NAMES, rainbow: "Все черепахи", arrow: "Отстающая черепаха", leader: "Черепаха-лидер" }[target];
    return {
      start: `${who} на старте: назад уйти нельзя.`,
      cabbage: `${who} на капусте: дальше идти некуда.`,
      locked: `${who} на капусте: там карты не действуют.`,
      elsewhere: "Сейчас эта карта ни на одну черепаху не подействует.",
    }[field];
  },
  atStart: "на старте",
  atCabbage: "на капусте",
  atStone: (field) => `на камне ${field}`,
  toStart: "на старт",
  toCabbage: "на капусту",
  toStone: (field) => `на камень ${field}`,
  moved: ({ turtle, riders, way, bouncedBy, onto, under }) => {
    const name = NAMES[turtle].toLowerCase();
    const ending = onto ? `взбирается на ${ACCUSATIVE[onto]}` : under && `подныривает под ${ACCUSATIVE[under]}`;
    if (!way) return `${name} ${ending ?? "остаётся на месте"}.`;
    const verb = bouncedBy ? `отскакивает от камня ${bouncedBy}` : way.backward ? "возвращается" : "идёт";
    const carrying = riders.length ? `, везёт ${list(riders.map((rider) => ACCUSATIVE[rider]))}` : "";
    return `${name} ${verb} ${way.where}${carrying}${ending ? `, ${ending}` : ""}.`;
  },
  thrown: (turtles, where) => {
    const names = turtles.map((turtle, place) => (place ? NAMES[turtle].toLowerCase() : NAMES[turtle]));
    return `${list(names)} ${turtles.length > 1 ? "отлетают" : "отлетает"} ${where}.`;
  },
  passed: "разрешённых ходов нет, ход пропущен.",
  bottomUp: "снизу вверх",
  faulted: "сбой",
  fault: (name) => `Сбой у бота ${name}. Он доигрывает матч наугад и без очков. Причина будет в итогах.`,
  standIn: {
    surely: (name) => `дублёр бота ${name} (наугад)`,
    perhaps: (name) => `${name} или его дублёр (наугад)`,
  },

  hint: "Подсказка",
  noHint: "mc не смог ответить.",
  hintTitle: "Что думает mc",
  throughEyes: (name) => `Он видит только то, что видит ${name}.`,
  ratings: "Ожидаемые очки за каждый ход",
  beliefs: "Где чья черепаха?",
  played: "сыграно",
  playedAtRandom: "сыграно наугад",
  trueRole: "Рамкой отмечена настоящая роль.",
  trueRoleHere: "Настоящая роль",
  advised: (card, turtle) =>
    `mc сыграл бы «${card}»${card.startsWith(NAMES[turtle]) ? "" : ` на ${ACCUSATIVE[turtle]}`}.`,

  wins: (names) => (names.length === 1 ? `Побеждает ${names[0]}!` : `Победу делят ${list(names)}!`),
  winsSeries: (names) => (names.length === 1 ? `В серии побеждает ${names[0]}!` : `Серию делят ${list(names)}!`),
  noWinner: "Победителя нет",
  stalled: "Гонка встала: все пропустили ход или ходы кончились. Места — по нынешнему положению.",
  points: (points) => counted(points, "очко", "очка", "очков"),
  tiedOnStart: "Черепахи на старте делят места и очки.",
  inTower: (rival, above) => `${above ? "над" : "под"} ${INSTRUMENTAL[rival]}`,
  firstThere: (order) => `Здесь впереди ${ordered(order)}.`,
  forfeited: (fault) =>
    !fault
      ? "Вне зачёта из-за сбоя. В журнале нет ни его хода, ни причины, так что любой ход мог сделать наугад дублёр."
      : fault.turn === null
        ? `Вне зачёта из-за сбоя после последнего хода. Причина: ${fault.cause}`
        : `Вне зачёта из-за сбоя на ходу ${fault.turn}; дальше наугад ходил дублёр. Причина: ${fault.cause}`,
  goToTurn: (turn) => `К ходу ${turn}`,
  unowned: (turtles) => `Без игрока и вне зачёта: ${list(turtles.map((turtle) => NAMES[turtle].toLowerCase()))}.`,
  seriesScore: "Очки в серии",
  total: "Всего",
  nextGame: "Следующий матч",
  playAgain: "Сыграть ещё",
  review: "Разобрать по ходам",
  notRecorded: "Этот матч не удалось записать в журнал. Причина указана в терминале.",

  turnNumber: (turn, turns) => `Ход ${turn} из ${turns}`,
  theEnd: "Финиш",
  toMove: (name) => `ходит ${name}`,
  lookAs: (name) => `Смотреть как ${name}`,
  steps: { first: "В начало", back: "Шаг назад", play: "Пуск", pause: "Пауза", forward: "Шаг вперёд", last: "В конец" },
  turn: "Ход",
  costliest: (name) => `${name}: главные потери`,
  judging: (done, moves) => `mc проверил ходов: ${done} из ${moves}…`,
  lost: (least, most) => `потеря ${least === most ? least : `${least}–${most}`} очка`,
  mistake: "ошибка",
  noMistakes: "Ходов явно хуже, чем у mc, не было.",
  noOwnMoves: "Нет ходов, которые точно сделал сам этот игрок.",
  aboutMistakes: "Оценки mc неточны, поэтому ход учтён, только если потерю показали все повторные оценки.",
  pickForMistakes: "Выберите игрока наверху, чтобы увидеть ходы, на которых он потерял больше всего.",
  gamesOf: "Чьи матчи",
  everybody: "всех",
  show: "Показать",
  searching: (games) => `Просмотрено матчей: ${games.toLocaleString("ru")}…`,
  goToGame: "Матч №",
  go: "Открыть",
  earliest: "Первые",
  earlier: "Раньше",
  later: "Позже",
  latest: "Последние",
  noSuchGame: (game) => `Матча ${game} в журнале нет.`,
  noGames: (bot) => (bot ? `В журнале нет матчей игрока «${bot}».` : "В журнале пока нет матчей."),
  noMoreGames: "Дальше в эту сторону матчей нет.",

  tryAgain: "Повторить",
  refusals: {
    offline: "Сервер не отвечает. Команда `shell-sprint play` ещё запущена?",
    missing: "Этой игры нет на сервере. Возможно, её бросили.",
    elsewhere: "Эта игра открыта в другом `shell-sprint play`. Остановите его или играйте там.",
    full: "Открыто слишком много игр. Закончите одну из них или бросьте её в меню.",
    log_changed: "Журнал заменён. Чтобы смотреть или пополнять его, запустите `shell-sprint play` заново.",
    unknown: "У этого браузера здесь нет места. Чтобы войти, сканируйте QR-код с экрана ведущего.",
    wrong_code: "Это не тот код, что на экране ведущего. Он меняется при запуске сервера.",
    codes: "Слишком много неверных кодов. Подождите минуту.",
    too_fast: "Слишком много запросов. Подождите немного.",
    taken: "Это место занято. Выберите другое.",
    secret: "Это секрет до конца матча.",
  },

  rules: "Правила",
  deck: "Колода",
  customCards: "Особые карты",
  specialStones: "Особые камни",
  stone: (field) => `Камень ${field}`,
  rulebook: (rules) => [
    [
      "Гонка",
      `Пять черепах бегут к капусте; на дорожке ${counted(rules.stones, "камень", "камня", "камней")}. Одна из черепах — ${rules.roles === "open" ? "ваша, и все знают какая" : "ваша тайная роль"}. Любой игрок может перемещать любую черепаху.`,
    ],
    [
      "Башни",
      "Попав на занятый камень, черепаха взбирается на панцирь той, что там сидит. Черепаха везёт всех, кто сидит на ней. Раздельно черепахи стоят только на старте.",
    ],
    [
      "Как проходит ход",
      `У вас на руках ${counted(rules.hand, "карта", "карты", "карт")}. Сыграйте одну, переместите черепаху и возьмите новую. Если разрешённого хода нет, вы обязаны пропустить ход.`,
      `Каждый «+» — один камень вперёд, каждый «−» — один назад. Нельзя уйти назад со старта и вперёд с капусты.${rules.cabbage === "locked" ? " Черепаха на капусте остаётся там: карты на неё не действуют." : ""}`,
      rules.arrow === "any"
        ? "«Радуга» перемещает любую черепаху. «Стрелка» — ту, что отстаёт сильнее всех; если таких несколько, выбираете вы."
        : "«Радуга» перемещает любую черепаху. «Стрелка» — ту, что на последнем месте; на старте выбираете вы.",
    ],
    [
      "Финиш",
      `Гонка завершается, как только на капусте ${counted(rules.finishers, "черепаха", "черепахи", "черепах")}. Она останавливается, если все подряд пропустили ход или сыграно ${counted(rules.max_turns, "ход", "хода", "ходов")}.`,
      `В зачёте только черепахи игроков: чем дальше, тем выше место. На капусте впереди ${ordered(rules.cabbage_order)} черепаха башни, на камне — ${ordered(rules.stone_order)}. На старте места делятся.`,
      `Очки за места: ${rules.points.join(", ")}. В серии побеждает набравший больше всего очков; каждый матч начинает следующий игрок.`,
    ],
    [
      "Клавиши",
      "1–8 выбирают карту, затем 1–5 — черепаху. Работают и стрелки, Tab и Enter. Esc возвращает карту или скрывает руку, H даёт подсказку. В разборе матча ← и → листают ходы.",
    ],
  ],
};
