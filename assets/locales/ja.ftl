### Lampthief in Japanese. This translation is machine-made.
###
### Glossary: lit 光の中, dark 闇の中, blade 近接, shot 射撃, follow 追尾, mark 予告, strike 打撃,
### push 押す, ambush 不意打ち, alert 警戒, reel ひるむ, creature 敵, hunter 追っ手, charge 爆弾,
### blast 爆発, fire 炎, flame 火, beam 光線, beacon のろし台, tide 潮, tile マス, turn ターン,
### health 体力, objective 任務, goal 目標, prize 報酬, tool 道具, relic 秘宝, run 冒険, feat 実績.

language-name = 日本語
title = Lampthief

## The bars and the side panel

bars-place = { $biome } 地下{ $floor }階
bars-turn = ターン{ $count }
bars-seed = シード { $seed }
bars-tide-in = 潮まで{ $count }
bars-tide-risen = 潮が来た！
bars-threats = 敵の行動順
bars-in-sight = 視界内
bars-more = ほか{ $count }体
bars-lit = あなた：光
bars-dark = あなた：闇
bars-lantern-open = ランタン：開
bars-lantern-shut = ランタン：閉
bars-other-light = ほかの光で
bars-beam-open = 光線：開
bars-beam-shut = 光線：閉
bars-in-hand = { $name }：{ $count }
bars-throw-flame = 聖火を投げる
bars-spent = 次の目標で回復
bars-empty = 空き
bars-choose = 道具を選ぶ
bars-charges = 爆弾：{ $count }
bars-watching = ボット（{ $bot }）がプレイ中
bars-daily = デイリー { $date }
bars-assisted = アシスト
bars-health = 体力{ $count }
bars-health-of = 体力{ $count }/{ $max }
bars-turns-left = 残り{ $count }ターン
bars-lit-tile = 光の中
bars-dark-tile = 闇の中
bars-leads-to = 地下{ $floor }階へ続く。体力が{ $count }回復する。
bars-chest-below = その階の宝箱には、下のアイテムが入っている。
bars-boss-goal = ボスを倒すと階段が開く。
bars-stairs-open = 階段が開いている。
bars-choose-stair = 道は2つ。階段を指すと行き先がわかる。
bars-prize = 3つ達成の報酬
bars-prize-about = のろし台か大ランプを3つとも済ませると、このうち1つか、体力2の回復を選べる。
bars-away = 距離{ $count }
bars-here = 現在地
bars-safe-here = 待機しても安全
bars-noticed-here = 待機すると見つかる
bars-hurt-here = 待機すると−{ $count }
bars-fatal-here = 待機すると死ぬ
bars-safe-move = この行動は安全
bars-noticed-move = この行動で見つかる
bars-hurt-move = この行動で−{ $count }
bars-fatal-move = この行動で死ぬ
bars-hearts = あなたの体力
bars-hearts-about = 横の表示は、このターンに受ける合計ダメージ（待機時、またはプレビュー中の行動後）。点滅するハートを失う。
bars-progress = 達成：{ $count }/{ $needed }
bars-chest = 宝箱の中身
bars-no-relics = 秘宝なし
bars-unseen = 視界の外
bars-unseen-about = 明かりは見えるが、持ち主は見えない。
bars-floods-in = あと{ $count }ターンで浸水する。
bars-first-met = 初遭遇：{ $name }。{ $about }
bars-prize-waits = 報酬は後で選べる。選ぶときは{ KEY("confirm") }
bars-prize-waits-mouse = 報酬は後で選べる。選ぶときはここをクリック。

## What a creature is about to do

intent-calm = 未警戒
intent-will-notice = 待機すると見つかる
intent-searching = 捜索中
intent-hunting = あなたを追跡中
intent-lost = 見失っている
intent-dazed = 次のターンは動けない
intent-reeling = 1ターン止まった。次は動く
intent-asleep = 睡眠中
intent-has-key = 未警戒・鍵を所持
intent-stone = 石化中
intent-blade-follows = 闇の中から追尾：−{ $count }
intent-shot-follows = 光の中のあなたを追尾：−{ $count }
intent-on-you = 現在地に命中：−{ $count }
intent-both = 打撃と射撃：−{ $count }
intent-elsewhere = 現在地には当たらない
intent-harmless = 待機すれば当たらない
intent-lob = あなたの隣に投げる
intent-cry = 警報まで{ $count }ターン
intent-mindless = 光にだけ反応する
intent-dazzling = 闇の中から攻撃せよ
intent-spit-follows = 光の中のあなたをツバが追尾
intent-spit-on-you = 現在地にツバを吐く

## A boss's next moves

boss-next = 次の行動
boss-blade-then-shot = 隣でなぎ払い、次に射撃
boss-shot-then-blade = 射撃、次に隣でなぎ払い
boss-both = なぎ払いと同時に射撃
boss-strikes = 隣接すると攻撃
boss-sweeps = 隣接するとなぎ払い
boss-shoots = 射線が通れば射撃
boss-rams = 一直線に突進
boss-flare-ready = 照明弾をいつでも投げる
boss-flare-in = 照明弾まで{ $count }ターン
boss-furnace-dies = 炉の消火まで{ $count }ターン
boss-furnace-lights = 炉の点火まで{ $count }ターン
boss-moves-in = 移動まで{ $count }ターン
boss-summons = 体力{ $count }で増援を呼ぶ
boss-lens-summons = レンズが割れるたび増援
boss-petrifies = 光で石化中に爆破せよ
boss-ghostly = 光の中では爆発のみ有効

## The log

event-you-hit = { $name }に{ $damage }ダメージを与えた。
event-hits-you = { $name }から{ $damage }ダメージを受けた。
event-is-hurt = { $hazard }で{ $name }に{ $damage }ダメージ。
event-hazard-hurts = { $hazard }で{ $damage }ダメージを受けた。
event-unharmed = { $name }には効かない。
event-spattered = 体が光り出した！
event-misses = { $name }の攻撃は外れた。
event-dies = { $name }は倒れた。
event-notices = { $name }に気づかれた。
event-snuffed = { $name }が消された。
event-enters = { $name }が現れた。
event-cries = { $name }が警報を鳴らした！
event-used = { $name }を使った。
event-took = { $name }を獲得した。
event-kindling = もう一度！2ターン続ける必要がある。
event-warded = よろいが攻撃をはじいた。
event-dazed = { $name }はひるんだ。
event-doused = { $name }の火が消えた。
event-lifted = 鍵をすり取った。
event-alarm = 鍵は手に入れたが、警報が鳴った！
event-opened = 宝箱を開けた。
event-stole = 火を盗んだ。
event-kindled = のろし台に火がついた。
event-stair = 階段が開いた。
event-tide = 黒い水が満ちてきた！
event-descended = 地下{ $floor }階へ降りた。
event-hit-by = { $attacker }の攻撃で{ $name }に{ $damage }ダメージ。
event-kindling-lost = 中断したのでやり直しだ。2ターン続ける必要がある。
event-entry = { $name }：{ $about }
event-repeated = { $line } ×{ $count }

## Hazards

hazard-fire = 炎
hazard-blast = 爆発
hazard-tide = 潮
hazard-fall = 落下

## Why something cannot be done

refusal-blocked = 何かにふさがれている。
refusal-pit = そこは穴だ。
refusal-corner = 角越しには移動も攻撃もできない。
refusal-over = 冒険は終わっている。
refusal-must-choose = 先に報酬を選ぼう。
refusal-not-offered = それは選べない。
refusal-no-beacon = ここに使えるのろし台、大ランプ、祭壇はない。
refusal-no-charges = 爆弾がない。
refusal-wet = 水で導火線が消えてしまう。
refusal-no-lantern = ランタンは三脚の上だ。
refusal-lanternless = ランタンを持っていない。
refusal-hands-full = 聖火で両手がふさがっている。
refusal-nothing-to-throw = 投げられる明かりがない。
refusal-not-carried = その道具は持っていない。
refusal-spent = 次の目標を達成するまで使えない。
refusal-out-of-reach = そこには届かない。
refusal-not-in-line = 直線上しか狙えない。
refusal-no-target = 使う対象がない。

## Why travel stops

stop-hurt = 停止：進むとダメージを受ける。
stop-seen = 停止：進むと{ $name }に気づかれる。
stop-fuse = 停止：進むと引火する。
stop-sighted = 停止：{ $name }が見えた。
stop-hunted = { $name }に追われていて自動移動できない。
stop-blocked = 停止：{ $name }が道をふさいでいる。
stop-no-way = そこへ行く道がない。
stop-no-goal = ボスを倒せば道が開く。
stop-no-assist = 巻き戻すには、設定でアシストモードをオンに。
stop-no-past = 巻き戻せるターンがない。

## Hints under the board

prompt-keys = { KEY("north-west") } { KEY("north") } { KEY("north-east") } { KEY("west") } { KEY("east") } { KEY("south-west") } { KEY("south") } { KEY("south-east") }：移動 · { KEY("preview") }：プレビュー · { KEY("next") }：調べる · { KEY("whole-floor") }：全体表示
prompt-mouse = { KEY("click") }：移動・打撃・点火 · { KEY("shutter") }：明かり · カーソルで指して調べる
prompt-pad = スティックを倒して{ KEY("confirm") }：移動 · 逆のスティックか{ KEY("next") }：調べる
prompt-looking = { KEY("confirm") }：そこへ移動 · { KEY("cancel") }：戻る
prompt-if-opened = ランタンを開くと（{ KEY("shutter") }）：{ $outcome }
prompt-if-shut = ランタンを閉じると（{ KEY("shutter") }）：{ $outcome }
prompt-no-change = 攻撃は変わらない
prompt-no-safe-step = 安全な移動先はない
prompt-comma = 、
prompt-starts-following = { $name }が追尾
prompt-stops-following = { $name }の追尾が止まる
prompt-petrified = { $name }が石化
prompt-aim = { $name }の狙いを定める · { KEY("confirm") }：使う · { KEY("cancel") }：しまう
prompt-aim-beam = 光線の向きを選ぶ · { KEY("confirm") }：開く（同じ向きなら閉じる） · { KEY("cancel") }：戻る
prompt-aim-beam-mouse = 光線を向ける先を{ KEY("click") } · 自分を選ぶと閉じる
prompt-aim-steal = 火がない。隣の明かりを狙って盗もう · { KEY("confirm") }：盗む
prompt-aim-steal-mouse = 火がない。隣の明かりを{ KEY("click") }で盗もう
prompt-aim-flame = 隣の明かりを狙うと盗み、ほかの場所なら投げる · { KEY("confirm") }：決定
prompt-aim-flame-mouse = { KEY("click") }：隣の明かりなら盗み、ほかの場所なら投げる
prompt-aim-mouse = { $name }の狙いを定める · { KEY("click") }：使う · 同じボタン：しまう
prompt-bar-button = 画面下のボタン

## The tutorial's rooms

lesson-ambush = 不意打ち
    .about = 見張りの視界は色つきの扇形。その中では、照らされるか、敵の目の前に立つと見つかる。見えている敵に見つかる移動先には目の印が出る。未警戒の敵への打撃は3ダメージ。
lesson-blade = 近接は照らせ
    .about = 攻撃は1ターン前に予告される。ピンクの鎖は追尾の印。近接攻撃は、敵が闇の中にいると追尾し、ダメージも2倍。敵を照らせば、赤いマスにしか当たらない。
lesson-shot = 射撃からは隠れろ
    .about = 射撃はその逆。あなたが光の中にいて、射手から見えていると追尾する。闇の中にいれば赤い線のとおりに飛び、敵味方を問わず最初の相手に当たる。
lesson-both = 両方同時に
    .about = ランタンを閉じれば近接が、開けば射撃が追尾する。だが射撃は、射手の視界の外までは追尾できない。行動で受けるダメージは、常に画面上部に出る。
lesson-push = 押す
    .about = 警戒中の敵への打撃は1ダメージで、1マス押す。壁にぶつければ2ダメージ。穴に落とせば即死だ。
lesson-charge = 爆弾
    .about = 爆弾のカウントは毎ターン減り、0になると×印のマスに3ダメージ。あなたも巻き込まれる。ひび割れた壁も壊せる。階を下りるたびに1つ増える。
lesson-beacon = のろし台と潮
    .about = のろし台2つに点火すると階段が開く。本番では点火のたびに道具が回復し、格子から追手が現れる。画面上部のカウントが0になると、入口から黒い水が広がる。その中でターンを終えるたび、体力を1失う。

## The tutorial's instructions

tutorial-room = 部屋 { $count }/{ $total }
tutorial-shut = ランタンを閉じよう（{ KEY("shutter") }）。ターンは消費しない。
tutorial-creep = 目の印を避け、横か後ろから見張りにぶつかろう。
tutorial-light = ランタンを開こう（{ KEY("shutter") }）。鎖が切れるはずだ。
tutorial-sidestep = 次は青い点へ動こう。そこなら無傷だ。
tutorial-cover = ランタンは開いたまま、クロスボウ兵から見えない柱の裏へ動こう。
tutorial-push = 切り裂き魔にぶつかって、穴へ押し込もう。
tutorial-charge = ひび割れた壁の隣に爆弾を置こう（{ KEY("charge") }）。
tutorial-stand-clear = ×印から離れて待機しよう（{ KEY("wait") }）。
tutorial-kindle = のろし台それぞれに2回続けてぶつかろう。急げ！
tutorial-leave = お見事。階段を降りよう。
tutorial-done = ルールは以上だ。地下12階を目指そう。画面端の矢印は目標の方向を示し、地図ボタンで階全体を見られる。
tutorial-was-seen = 気づかれた。もう一度。
tutorial-was-hurt = 当たってしまった。もう一度。
tutorial-went-astray = この部屋で学ぶ手順とは違う。もう一度。
tutorial-no-charges = 爆弾がなくなった。もう一度。

## The review after a death

review-open = 最後のターンを振り返る
review-back = ‹ 前へ
review-next = 次へ ›
review-show-rescue = 助かる手順を見る
review-show-played = 実際の手順を見る
review-save = GIFで保存
review-close = 閉じる
review-played = 実際の手順
review-rescue = 助かる手順
review-step = ターン{ $turn }：{ $deed }
review-end = ターン{ $turn }：力尽きた
review-lives = ターン{ $turn }：生存
review-searching = ターン{ $turn }から助かる手順を探索中…
review-found =
    { $count ->
        [1] ターン{ $turn }（最後のターン）でも、まだ助かる道はあった。
       *[other] ターン{ $turn }（死の{ $count }ターン前）なら、まだ助かる道はあった。
    }
review-none = 最後の{ $count }ターンに、助かる手順は見つからなかった。
review-saving = GIFを保存中…
review-saved = 保存先：{ $path }
review-unsaved = GIFを保存できません：{ $cause }
review-go = { $direction }へ移動
review-strike = { $direction }の{ $name }にぶつかる
review-wait = 待機
review-kindle = 点火
review-charge = { $direction }に爆弾を置く
review-tool = { $name }を使う
review-open-light = ランタンを開く
review-shut-light = ランタンを閉じる
review-cast = 明かりを投げる・向ける
review-take = { $name }を獲得

## Dialogs

dialog-offer = 1つ選ぶ
dialog-about-tools = 道具は1回使える。のろし台などの目標を達成するたびに回復する。
dialog-later = 後で選ぶ
dialog-won = 朝
dialog-won-detail = { $name }は滅びた。丘の中腹で扉が開き、誰がともしたのでもない光が差し込む。{ $count }ターンの果てに、あなたは外へ歩み出た。
dialog-lost = ともしびは消えた
dialog-lost-detail = 地下{ $floor }階で{ $name }に倒された。
dialog-lost-to-hazard = 地下{ $floor }階で{ $hazard }により力尽きた。
dialog-last-turns = 最後の数ターン
dialog-lethal = その行動では死ぬ
dialog-lethal-detail = 生き延びられる行動がほかにある。
dialog-think = 考え直す
dialog-insist = 構わず実行
dialog-replace = 新しい冒険を始めますか？
dialog-replace-detail = 地下{ $floor }階の冒険は保管されます。「履歴」から復元できます。
dialog-replace-unsaved = セーブできていないため、地下{ $floor }階の冒険は失われるおそれがあります。
dialog-keep = 今の冒険を残す
dialog-abandon = 新しく始める

## Menus

menu-tagline = 近接は、敵が闇の中なら追尾する。射撃は、あなたが光の中なら追尾する。
menu-resume = 続ける
menu-new-run = 新しい冒険
menu-seeded = デイリー・シード指定
menu-daily = デイリーに挑戦（{ $date }）
menu-daily-about = 今日は全員が同じダンジョンに挑む。{ $setup }。
menu-seed = シード
menu-seed-about = 数字でも言葉でもよい。同じシードなら同じダンジョンになる。{ $setup }（前回の「新しい冒険」と同じ）。
menu-play-seed = このシードで遊ぶ
menu-again = 同じシードで再挑戦
menu-rewind = 1ターン戻す
menu-history = 履歴
menu-bestiary = 敵図鑑
menu-feats = 実績
menu-help = 遊び方
menu-settings = 設定
menu-controls = 操作設定
menu-log = ログ
menu-kit = 道具と秘宝
menu-paused = ポーズ
menu-skip-tutorial = チュートリアルを飛ばす
menu-to-title = タイトルへ戻る
menu-quit = 終了
menu-saves = セーブデータ
menu-back = 戻る
menu-tutorial = チュートリアル

## Choosing a thief

setup-title = 盗賊を選ぶ
setup-begin = 開始
setup-thief = 盗賊
setup-difficulty = 難易度
setup-step = { $count }：{ $name }
setup-and-before = さらに：{ $names }
setup-locked-thief = 未解放。条件：{ $feat }
setup-locked-difficulty = 未解放。条件：難易度{ $count }でクリアする。
setup-line = { $name }・難易度{ $count }

## The end of a run

summary-score = スコア { $count }
summary-best = スコア { $count }（自己ベスト）
summary-deeds = 撃破 { $kills } · 宝箱 { $chests }
summary-light = 光の中にいたターン { $percent }% · 失った体力 { $count }
summary-wounds = 各階で失った体力：{ $counts }
summary-copy = 結果をコピー
summary-copy-daily = 今日の結果をコピー
summary-copied = 結果をコピーしました。
summary-feat = 実績：{ $name }
summary-new-feats = 新しい実績：{ $names }
summary-more-feats = 新しい実績：{ $count }個
summary-opened = 解放：{ $names }
summary-opens = { $name }を解放。
summary-feats-earned = 達成 { $count }/{ $total }

## History and the bestiary

record-none = まだ冒険の記録がない。
record-summary = { $total }回中{ $count }回クリア
record-won = クリア
record-lost = 地下{ $floor }階：{ $cause }
record-abandoned = 地下{ $floor }階で中断
record-turns = { $count }ターン
record-practice = 練習
record-bring-back = 冒険を復元
record-set-aside = 保管中の冒険
record-choose = 再開する冒険を選んでください。
record-page = ページ
record-page-of = { $count }/{ $total }
record-met = 遭遇 { $count }/{ $total }
record-unknown = 未遭遇
record-fallen = 撃破確認：{ $count }
record-empty-log = まだ何も起きていない。

## Settings

option-fullscreen = 全画面
option-scaling = マップの拡大
option-whole = 整数倍
option-fit = 画面に合わせる
option-text-size = 文字サイズ（%）
option-effects = 効果音
option-music = 音楽
option-speed = アニメ速度（%）
option-shake = 画面の揺れ
option-flicker = 光のゆらめき
option-color-blind = 色覚サポート
option-assist = アシストモード
option-assist-about = 死んだターンも含め、50ターンまで巻き戻せます。巻き戻した冒険にはアシストの印がつきます。
option-unbound = なし
option-reset = すべて初期化
option-bind = 追加するキーやボタンを押してください。登録済みのものを押すと解除します。
option-bind-wait = { $count }秒待つと、変更せずに戻ります。
option-fault = { $problem }。この行は無視され、修正するまで変更は保存されません。
option-unreadable = { $problem }。初期設定を使います。変更は保存されません。
option-bad-value = { $line }行目：{ $key }には{ $wanted }が必要です
option-wants-switch = trueかfalse
option-wants-scaling = "whole"か"fit"
option-wants-number = { $min }から{ $max }までの整数
option-wants-names = 引用符で囲んだボタン名のリスト
option-wants-button = ボタン名のリスト（"{ $button }"は無効な名前）
option-unknown-key = { $line }行目：{ $key }という設定はないため、無視します。
option-heading = { $line }行目：{ $key }の下の設定は無視されます。この見出しを削除してください。
option-set-twice = { $line }行目：{ $key }が重複しています。片方の行を削除してください。
option-unsaved = 設定を保存できませんでした。{ $problem }
option-language = 言語
option-system-language = システムと同じ
option-machine-made = スペイン語と日本語は機械翻訳です。
option-whole-floor = 階全体を表示
option-bind-wait-or-click = クリックするか{ $count }秒待つと、変更せずに戻ります。
option-wants-language = "auto"か、引用符で囲んだ言語コード（"es"など）
option-no-language = "{ $code }"の翻訳はありません。

## The inspector

inspector-title = インスペクター
inspector-figures =
    フレーム
    エンコード
    スプライト
    描画コール
    転送量
inspector-empty = 敵か物を指してください。
inspector-off = { $component }（オフ）

## Saving

save-run = 冒険データ
save-profile = 履歴データ
save-recovered = { $file }が破損：予備を使います。
save-damaged = { $file }が破損：読み込まずに残します。
save-newer = セーブ停止：{ $file }が新しい版のものです。
save-unreadable = セーブ停止：{ $file }を読めません。
save-locked = セーブ停止：二重に起動しています。
save-unwritable = セーブ停止：ディスクに書き込めません。
save-resumed = セーブを再開しました。
save-replaced = 前の冒険を保管しました。「履歴」から復元できます。
save-brought-back = 冒険を復元しました（ターン{ $turn }）。
save-not-brought-back = その冒険のファイルを読み込めません。
save-none = 再開できる冒険がありません。
save-crashed = ゲームが異常終了しました。レポート：{ $path }
save-in-browser = 冒険と履歴はこのブラウザに保存されますが、ブラウザが消すこともあります。書き出すと、コピーを残したり、ほかの場所で続けたりできます。読み込んだ内容は今のデータに追加されます。
save-export = ファイルに書き出す
save-import = ファイルから読み込む
save-import-at-title = 読み込むには、タイトル画面に戻ってください。
save-clear = 空きを作る：保管した冒険を削除
save-clear-again = もう一度押すと保管した冒険を削除します
save-watching = ボットがプレイ中です。セーブデータを使うには、ゲームを起動し直してください。
save-imported = { $file }を読み込みました。
save-not-imported = 読み込めません：{ $cause }
save-not-exported = 書き出せません：{ $cause }

## Biomes

biome-gaol = 監獄
biome-sump = 下水道
biome-glassworks = ガラス工房

## Thieves

thief-linkboy = ランタン持ち
    .about = 自分も含め、半径3を照らすランタンを持つ。開閉（{ KEY("shutter") }）はターンを消費しない。
thief-snuffer = 火消し屋
    .about = ランタンなし。ほかの火は光の半径が2縮む。追っ手を振り切れるうえ、潮も遅い。隣の明かりから火を盗むか、3つある手持ちの火を投げる（{ KEY("shutter") }）。どちらもターンを消費しない。
thief-glazier = ガラス屋
    .about = ターンを消費せずに光線を向けたり閉じたりできる（{ KEY("shutter") }）。光線は自分を照らさず、鏡に当てると広がる。
thief-sapper = 工兵
    .about = ランタンなし。打撃は押すだけ。火は光の半径が1広がる。爆竹（{ KEY("shutter") }）はターンを消費せず投げられる。導火線が明かりになり、爆発すると手元に戻る。

## Objectives

objective-kindle = 点火
    .about = のろし台3つのうち2つに点火する。
objective-snuff = 消灯
    .about = 大ランプ3つのうち2つを消す。
objective-carry = 運搬
    .about = 祭壇の聖火を階段まで運ぶ。
objective-lift = スリ
    .about = 気づかれずに鍵番の鍵をすり取る。倒して奪うと警報が鳴る。

## Twists

twist-blackout = 暗闇
    .about = たいまつもかがり火も消えている。
twist-floodlit = 不夜城
    .about = いたる所にかがり火がある。
twist-kennels = 犬小屋
    .about = 猟犬が3匹うろつくが、追っ手は少ない。
twist-early-tide = 早い潮
    .about = 潮が35ターン早く来るが、見張りは少ない。
twist-powder-store = 火薬庫
    .about = あちこちに火薬ダルがある。打撃で火がつく。
twist-sleepers = 居眠り
    .about = 見張りは多いが、物音やあなたの光で起きるまで眠っている。
twist-draught = すきま風
    .about = 自分のものも含め、火は光の半径が1縮み、半分の時間で消える。
twist-change-of-guard = 見張り交代
    .about = 見張りが持ち場から持ち場へ歩き回る。

## Difficulties

difficulty-0 = やさしい
    .about = 追っ手が減り、潮は20ターン遅く、階段で体力が3回復する。
difficulty-1 = ふつう
    .about = 初クリアを目指すための標準の難易度。
difficulty-2 = 第二波
    .about = 警報の6ターン後に、さらに追っ手が来る。
difficulty-3 = 芯切り
    .about = 警戒中の近接敵はすべて、切り裂き魔と同じく2マス以内の照明弾、投げた火、かがり火を消す。
difficulty-4 = 影の衣
    .about = 闇の中で警戒中の近接敵は、打撃で押せるが傷つかない。亡霊とボスは除く。
difficulty-5 = 深手
    .about = 追尾する攻撃のダメージが1増える。
difficulty-6 = 宝箱の警報
    .about = 宝箱を開けると追っ手が来る。
difficulty-7 = 大潮
    .about = ボスの階を除き、潮が20ターン早く来る。
difficulty-8 = ランプ隊
    .about = クロスボウ兵と投石兵がランプを持ち、光線であなたを照らす。

## Feats

feat-first-stair = いざ地下へ
    .about = 地下2階に到達する。
feat-out-of-gaol = 脱獄
    .about = 地下5階に到達する。
feat-dry-feet = 乾いた足元
    .about = 地下9階に到達する。
feat-last-door = 最後の扉
    .about = 地下12階に到達する。
feat-morning = 夜明け
    .about = 冒険をクリアする。
feat-snuffer-wins = 消灯時間
    .about = 火消し屋でクリアする。
feat-glazier-wins = 入射角
    .about = ガラス屋でクリアする。
feat-sapper-wins = 一触即発
    .about = 工兵でクリアする。
feat-journeyman = 一人前
    .about = 難易度3以上でクリアする。
feat-master = 大盗賊
    .about = 難易度5以上でクリアする。
feat-legend = 闇に語られる伝説
    .about = 難易度8でクリアする。
feat-warden = 仮釈放
    .about = 獄長を倒す。
feat-lamplighter = 見回り終了
    .about = 点灯夫を倒す。
feat-mother = 粉々
    .about = マザートロルを倒す。
feat-widow = クモの巣払い
    .about = 黒後家を倒す。
feat-sun = 日食
    .about = 偽りの太陽を倒す。
feat-glassblower = 冷えた炉
    .about = 吹きガラス師を倒す。
feat-double-blast = 一石二鳥
    .about = 1ターンに爆発で敵を2体倒す。人間以外は爆弾を避けない。
feat-ambush = 知らぬが仏
    .about = 1回の冒険で、敵を10体不意打ちで倒す。
feat-pit = 足元注意
    .about = 敵を穴に落とす。
feat-fire = 火遊び
    .about = 敵が炎で倒れるのを見る。かがり火は、押して何かにぶつけると倒れる。
feat-crossfire = 同士討ち
    .about = 敵に別の敵を倒させる。攻撃は途中にいる誰にでも当たる。
feat-stone-cover = 岩陰
    .about = 光で石化したトロルを盾にして、射撃を防ぐ。
feat-blasted-beacon = 手を使わずに
    .about = 爆発でのろし台に点火するか、大ランプを壊す。
feat-lift = スリの名人
    .about = 気づかれずに鍵番の鍵をすり取る。
feat-prizes = おまけにもう1つ
    .about = 1回の冒険で、3つ目ののろし台か大ランプの報酬を3回得る。
feat-chests = 根こそぎ
    .about = 1回の冒険で、9個の宝箱をすべて開ける。
feat-double-dodge = 板挟み
    .about = 同じターンに自分を狙う近接と射撃を、両方かわす。
feat-clean-floors = かすり傷もなく
    .about = 1回の冒険で、最初の階を除く3つの階を無傷で抜ける。
feat-last-heart = 首の皮一枚
    .about = 残り体力1で階段を降りる。

## How to play

help-way = 脱出への道
    .about = 全12階を降りていく。各階の任務を果たすと2つの階段が開き、それぞれに行き先が表示される。4階ごとにボスが待つ。
help-loot = 盗めるもの
    .about = 通常の階には見張りつきの宝箱があり、中身は外から見える。3つ目ののろし台や大ランプでも報酬を得られる。のろし台、大ランプ、祭壇、鍵は「目標」で、達成するたび道具がまた使える。
help-light = 光が戦いを決める
    .about = 攻撃は1ターン前に予告される。斜線のマスはよけられるが、鎖は追尾してくる。近接は、敵が闇の中なら追尾し、威力も2倍。射撃は、あなたが光の中なら追尾する。ランタンの開閉はターンを消費しない。
help-sneaking = 忍び歩き
    .about = 未警戒の敵の視界は色つきの扇形。その中の照らされたマスか、敵の隣で行動を終えると見つかる。そうなる移動先には目の印が出る。ランタンの光が当たった敵も警戒する。
help-striking = 打撃
    .about = 敵にぶつかると1ダメージを与えて押す。押す先がふさがっていれば2、未警戒の敵には3ダメージ。倒しても何も得られない。
help-nothing-hidden = 隠しごとなし
    .about = 戦いに運の要素はない。行動を指せばその結果が、敵や物を指せばその数値が正確にわかる。
help-tide = 潮
    .about = カウントが0になると、入口から黒い水が広がる。体力は時間では回復しない。
help-feats = 実績と難易度
    .about = 実績のうち3つは、新しい盗賊を解放する。クリアすると次の難易度が解放され、ルールが1つ増えてスコアも上がる。

## Creatures and objects

kind-thief = あなた
    .about = 打撃は1ダメージで敵を押す。押す先がふさがっていれば2、未警戒の敵には3。
kind-thief-snuffer = あなた
    .about = 打撃は1ダメージで敵を押す。押す先がふさがっていれば2、未警戒の敵には3。火を盗み、投げられる。
kind-thief-glazier = あなた
    .about = 打撃は1ダメージで敵を押す。押す先がふさがっていれば2、未警戒の敵には3。自分の光には照らされない。
kind-thief-sapper = あなた
    .about = 打撃は押すだけで、傷は与えない。武器は爆竹だが、自分も巻き込まれる。
kind-slinger = 投石兵
    .about = 射撃、射程4、追尾時{ $damage }ダメージ。打たれ弱く、常に動き回る。
kind-keeper = 鍵番
    .about = 近接、1ダメージ（闇の中では{ $damage }）。気づかれる前にぶつかると鍵をすり取れる。倒すと警報が鳴る。
kind-wisp = 鬼火
    .about = 射撃、射程4、追尾時{ $damage }ダメージ。宙を飛び、隣にいる者を照らす。
kind-lamplighter = 点灯夫
    .about = 近接、1ダメージ（闇の中では{ $damage }）。6ターンごとにあなたの隣へ照明弾を投げ、手下の射撃を追尾させる。
kind-widow = 黒後家
    .about = 3マスをなぎ払い、1ダメージ（闇の中では{ $damage }）。光の中では爆発しか効かない。2マス以内の火を消す。
kind-glassblower = 吹きガラス師
    .about = 3マスをなぎ払い、1ダメージ（闇の中では{ $damage }）。または直線4マスの突進で2ダメージ。炉は半径5を5ターン照らし、5ターン消える。
kind-watchman = 夜警
    .about = 近接、1ダメージ（闇の中では{ $damage }）。灯りは前方を照らすが、自分は照らさない。
kind-arbalest = クロスボウ兵
    .about = 射撃、射程6、追尾時{ $damage }ダメージ。ランタンを閉じるか、物陰に隠れよう。
kind-cutter = 切り裂き魔
    .about = 近接、1ダメージ（闇の中では{ $damage }）。闇のマスへ回り込み、2マス以内の照明弾とかがり火を消す。
kind-hound = 猟犬
    .about = 近接、1ダメージ（闇の中では{ $damage }）。光の中でも2マス動き、明暗を問わず5マス以内のあなたを察知する。
kind-crier = 警報係
    .about = 警戒すると、2ターン数えて16歩以内の全員を呼ぶ。これを10ターンごとに繰り返す。
kind-sapper = 爆弾兵
    .about = 5ターンごとに、射程4であなたの隣へ爆弾を投げる。
kind-lurker = 潜むもの
    .about = 近接、{ $damage }ダメージ。2マス動き、8マス以内のあなたを見つけるが、光には入らない。
kind-moth = 火の蛾
    .about = 最も近いランタン、照明弾、導火線、のろし台へ飛び、はじけて3×3の炎になる。
kind-troll = トロル
    .about = 近接、{ $damage }ダメージ。2マス動くが、光の中では石化する。石化中は打撃で押せるが、爆発でしか傷つかない。
kind-spitter = ツバ吐き
    .about = 動かない。射撃、射程5。3マス以内のあなたを察知する。ツバを浴びると4ターン体が光る。
kind-angler = アンコウ
    .about = 水から出ない。射撃、射程4、追尾時{ $damage }ダメージ。当たるとちょうちんの所へ引き寄せられる。
kind-shroud = 闇使い
    .about = 攻撃しない。近接敵に付き添い、1マス以内の光をすべて打ち消す。
kind-pavise = 大盾兵
    .about = 3マスをなぎ払い、1ダメージ（闇の中では{ $damage }）。正面3マスからの打撃は効かない。
kind-ram = 突進獣
    .about = 予告した直線を最大8マス突進して2ダメージを与え、ガラスも割る。追尾はしない。
kind-lens = レンズ
    .about = 光線が毎ターン45度回り、あなたを見つけると警報を鳴らす。
kind-shade = 亡霊
    .about = 近接、1ダメージ（闇の中では{ $damage }）。光の中でも2マス動き、その間は爆発しか効かない。
kind-warden = 獄長
    .about = 3マスのなぎ払い（1ダメージ、闇の中では{ $damage }）と射程7の射撃を交互に使う。体力3以下では同時に使う。
kind-mother = マザートロル
    .about = 2マス動き、{ $damage }ダメージ。光で石化している間の爆発しか効かない。石化中は打撃で押せるので、ガスの中へも動かせる。
kind-sun = 偽りの太陽
    .about = 射線が通れば2ダメージの射撃を放ち、4ターンごとに移動する。3つのレンズを割れ。
kind-focus = 太陽のレンズ
    .about = あなたが闇の中にいるときだけ傷つく。ついたてを押して影を作ろう。
kind-beacon = のろし台
    .about = 2回続けてぶつかると点火。道具がまた使え、半径4を4ターン照らすが、追っ手が来る。2つで階段が開き、3つ目で報酬を得る。
kind-great-lamp = 大ランプ
    .about = 2回続けてぶつかると消える。道具がまた使えるが、追っ手が来る。2つで階段が開き、3つ目で報酬を得る。
kind-shrine = 祭壇
    .about = 2回続けてぶつかると聖火を取れる。道具がまた使えるが、ここと階段に追っ手が来る。
kind-flame = 聖火
    .about = 光は隠せないが、明かりのボタンで、ターンを消費せず4マス先まで投げられる。上に乗ると拾う。階段の隣まで運ぼう。
kind-chest = 宝箱
    .about = ぶつかると、このうち1つか、体力2の回復を選べる。
kind-open-chest = 空の宝箱
kind-keg = 火薬ダル
    .about = 打撃で押すと爆弾になる。炎や爆発でも火がつく。
kind-squib = 爆竹
    .about = カウント0で3×3に2ダメージ。敵は避けようとしない。爆発後は手元に戻る。
kind-ember = 盗んだ火
    .about = カウント0まで周囲のマスを照らす。火消し屋は回収できる。
kind-pane = 鏡
    .about = 光線を当てている間、あなたを除く半径2を照らす。射撃を防ぎ、打撃で押せる。
kind-brazier = かがり火
    .about = 周囲を照らす。打撃で押せる。押す先がふさがっていると、倒れて炎になる。
kind-screen = ついたて
    .about = 光、視線、射撃をさえぎる。打撃で押せる。
kind-charge = 爆弾
    .about = カウント0で3×3に3ダメージ。のろし台に点火し、ひび割れた壁を壊し、ほかの爆弾を誘爆させる。
kind-flare = 照明弾
    .about = カウント0まで周囲を照らす。
kind-clacker = 鳴子
    .about = カウント0で、6歩先まで届く物音を立てる。
kind-tripod = 三脚
    .about = 自分のランタンを置いてあるなら、上に乗ると回収できる。

## Tools, relics and upgrades

item-flare = 照明弾
    .about = 半径2を8ターン照らす明かりを投げる。
item-smoke = 煙玉
    .about = 3×3の煙で、視線と光を5ターンさえぎる。
item-hook = かぎ縄
    .about = 直線上で最も近い敵や物を、隣まで引き寄せる。
item-clacker = 鳴子
    .about = 狙ったマスで2ターン後に鳴る。音は6歩先まで届く。
item-pole = 跳び棒
    .about = 敵、穴、鉄格子を越えて、直線に2マスか3マス跳ぶ。
item-flash = 目くらまし
    .about = 3マス以内で光の中にいる敵は、予告した攻撃と次のターンを失う。
item-pitch = タールの瓶
    .about = 十字の5マスにタールをまく。水の上でも燃える。
item-bellows = ふいご
    .about = 射程2の扇形内のすべてを1マス押し、かがり火を消す。
item-tripod = 三脚
    .about = ランタンを開いたまま置く。上に乗ると回収する。
item-plunger = 起爆装置
    .about = 敵のものも含め、見えている爆弾をすべて今すぐ起爆する。
item-bullseye = 投光レンズ
    .about = ランタンが、自分を照らさない射程5の光線になる。攻撃してくる最も近い近接敵のほうを向く。
item-heel = 残り火のかかと
    .about = ランタンを閉じて1歩動くと、元いたマスの周囲が2ターン光り、そこにいる敵はひるむ。
item-glass = 火取りレンズ
    .about = 光の中の敵に打撃を与えると、押した先のマスが燃える。
item-cloak = 黒マント
    .about = 闇の中にいると、警戒中の敵に察知される距離が3から2になる。
item-buckler = 鏡の小盾
    .about = 光の中で待機すると、最初の射撃をはね返す。次の目標までに1回。
item-shoulder = 鉄の肩当て
    .about = 2マス押せる。押す先をふさいだ相手にも1ダメージ。
item-knife = 踊り子のナイフ
    .about = 光の中の敵の隣から隣へ1歩動くと、その敵に1ダメージ。
item-purse = 盗賊の財布
    .about = 宝箱を開けると2つ目の品が手に入り、さらに通常どおり選べる。
item-apron = 工兵の前掛け
    .about = 爆発で傷つかず、代わりに2マス押される。
item-crown = 蛾の冠
    .about = 火の蛾があなたのランタンを無視する。目標達成ごとに1匹を敵へ放つ。
item-slippers = フェルトの靴
    .about = 移動と打撃で物音を立てず、追っ手を振り切れる。闇の中なら気づかれずに通れる。
item-gauntlet = トゲの小手
    .about = 打撃を盾で防がれない。押す先がふさがっていた敵はひるむ。ボスはひるまない。
item-garrotte = 絞めひも
    .about = 前のターンに動けなかった敵（ひるんだ、気づいた、はい出た直後）への打撃が、3ダメージの不意打ちになる。
item-salamander = 火トカゲの皮
    .about = 炎で傷つかなくなり、敵への炎のダメージが2になる。
item-tinderbox = 火打ち箱
    .about = のろし台、大ランプ、祭壇が2回でなく1回の行動で済み、追っ手も1体減る。
item-horn = 火薬入れ
    .about = 目標達成ごとに爆弾を1個得る（最大3個）。
item-wick = 太い灯芯
    .about = ランタンと、投げたり置いたりした明かりが、1マス遠くまで届く。
item-flask = 巡礼者の水筒
    .about = 階段での回復量が1増える。
item-mail = 輝くよろい
    .about = 光の中で受けた攻撃を無効にする。次の目標までに1回。
item-mask = ススの仮面
    .about = 射撃は3マス以内からしか追尾してこない。
item-candle = 死者のろうそく
    .about = 敵が倒れると、あなたのマスを除く周囲が2ターン光り、そこにいる敵はひるむ。
item-cape = 決闘者のケープ
    .about = 光の中で攻撃を外した近接敵はひるみ、次のターンを失う。ボスはひるまない。
item-caltrops = まきびし
    .about = 追っ手が体力を1減らして現れる（0にはならない）。
item-stiletto = 暗殺の短剣
    .about = 敵が光の中、あなたが闇の中なら、打撃のダメージが1増える。
item-mirror = 鏡
    .about = 5マス以内に鏡を16ターン立てる。射撃を防ぎ、光線を広げる。
item-flare-plus = 流星弾
    .about = 照明弾を強化：半径が1広がり、16ターン続く。
item-smoke-plus = 催涙煙玉
    .about = 煙玉を強化：3×3の煙の中の敵がひるみ、ターンを失う。
item-hook-plus = 返し付きかぎ縄
    .about = かぎ縄を強化：引き寄せた敵は1ダメージを受け、ターンを失う。
item-clacker-plus = 雷の鳴子
    .about = 鳴子を強化：落ちた場所から2マス以内の敵がターンを失う。
item-pole-plus = 鉄の跳び棒
    .about = 跳び棒を強化：踏み切りと着地のマスの隣にいる敵がターンを失う。
item-flash-plus = 白い閃光
    .about = 目くらましを強化：3マス以内の敵が、闇の中でもターンを失う。
item-pitch-plus = 燃えるタール
    .about = タールの瓶を強化：十字の5マスが、まいた瞬間に燃え上がる。
item-bellows-plus = 大ふいご
    .about = ふいごを強化：扇形内のすべてを3マス押す。
item-tripod-plus = 予備のランプ
    .about = 三脚を強化：専用のランプが16ターンともり、ランタンは手元に残る。
item-plunger-plus = 黄銅の起爆装置
    .about = 起爆装置を強化：見えている爆弾を起爆すると、爆弾を1個得る。
item-mirror-plus = 鋼の鏡
    .about = 鏡を強化：射撃を射手にはね返す。
item-vessel = 強い心臓
    .about = この冒険の間、最大体力が1増える。
item-heart = 休息
    .about = 体力を2回復する。

## The ground

ground-floor = 床
ground-wall = 壁
    .about = 光、視線、射撃をさえぎる。
ground-prop = 物資
    .about = 道をふさいでいる。
ground-sign = 書き置き
    .about = 先に来た盗賊が刻んだもの。「近接は、敵が闇の中なら追尾する。射撃は、お前が光の中なら追尾する。長居はするな。黒い水が来る」
ground-cracked = ひび割れた壁
    .about = 爆発か突進獣で壊れる。
ground-door = 扉
    .about = あなたか人間の敵が通るまで、光をさえぎる。燃える。
ground-bars = 鉄格子
    .about = 通れないが、光と射撃は通す。
ground-straw = わら
    .about = 炎が燃え広がる。
ground-shallows = 浅瀬
    .about = 歩くと水音が3歩先まで届く。導火線と炎を消す。
ground-moss = 光りゴケ
    .about = 誰かが踏むと、半径1を3ターン照らす。
ground-pit = 穴
    .about = 押し込まれた者は、飛べなければ即死する。
ground-glass = ガラス
    .about = 通れず、射撃も防ぐが、光は通す。
ground-shards = ガラス片
    .about = 歩くと物音が3歩先まで届く。
ground-mirror = 反射鏡
    .about = レンズの光線を曲げる。打撃で向きが変わる。
ground-entrance = 排水口
    .about = 潮はここから広がる。
ground-stair = 階段
    .about = ボスを倒すと通れる出口。
ground-grate = 格子ぶた
    .about = 警報が鳴るか主に呼ばれると、追っ手がはい出す。追っ手は常にあなたの居場所を知っている。
ground-arena-beacon = のろし台
    .about = 点火すると道具がまた使え、爆弾を1個得る（最大3個）。
ground-pitch = タール
    .about = 炎が燃え広がる。
ground-gas = ガス
    .about = ランタンを含め、火が入ると引火して1ターン後に爆発する。噴出口から8ターンごとに補充される。
ground-fire = 炎
    .about = この中でターンを終えた者に1ダメージ。
ground-smoke = 煙
    .about = 視線と光をさえぎる。
ground-tide = 潮
    .about = この中でターンを終えると体力を1失う。2ターンごとに広がる。

## Actions

action-north = 北
action-north-east = 北東
action-east = 東
action-south-east = 南東
action-south = 南
action-south-west = 南西
action-west = 西
action-north-west = 北西
action-wait = 1ターン待機
action-shutter = ランタン・光線・投げる
action-tool-1 = 道具1
action-tool-2 = 道具2
action-tool-3 = 道具3
action-charge = 爆弾を置く
action-travel = 目的地へ自動移動
action-confirm = 決定
action-cancel = キャンセル
action-menu = メニュー
action-log = ログ
action-rewind = 1ターン戻す
action-preview = 押している間プレビュー
action-next = 次の対象を調べる
action-look-up = カーソル上
action-look-down = カーソル下
action-look-left = カーソル左
action-look-right = カーソル右
action-point-up = 上を指す
action-point-down = 下を指す
action-point-left = 左を指す
action-point-right = 右を指す
action-scaling = 拡大方法の切り替え
action-inspector = インスペクター
action-fullscreen = 全画面
action-whole-floor = 全体表示の切り替え
action-click = マップをクリック

## Buttons

button-ArrowUp = ↑
button-ArrowDown = ↓
button-ArrowLeft = ←
button-ArrowRight = →
button-Escape = Esc
button-Enter = Enter
button-Space = Space
button-Tab = Tab
button-Backspace = Bksp
button-Insert = Insert
button-Delete = Delete
button-Home = Home
button-End = End
button-PageUp = Page Up
button-PageDown = Page Down
button-ShiftLeft = Shift
button-ShiftRight = 右Shift
button-ControlLeft = Ctrl
button-ControlRight = 右Ctrl
button-AltLeft = Alt
button-AltRight = 右Alt
button-SuperLeft = Super
button-SuperRight = 右Super
button-CapsLock = Caps Lock
button-NumLock = Num Lock
button-ScrollLock = Scroll Lock
button-PrintScreen = Print Screen
button-Pause = Pause
button-ContextMenu = メニューキー
button-IntlBackslash = 追加キー
button-Numpad0 = Num 0
button-Numpad1 = Num 1
button-Numpad2 = Num 2
button-Numpad3 = Num 3
button-Numpad4 = Num 4
button-Numpad5 = Num 5
button-Numpad6 = Num 6
button-Numpad7 = Num 7
button-Numpad8 = Num 8
button-Numpad9 = Num 9
button-NumpadAdd = Num +
button-NumpadSubtract = Num -
button-NumpadMultiply = Num *
button-NumpadDivide = Num /
button-NumpadDecimal = Num .
button-NumpadEnter = Num Enter
button-MouseLeft = クリック
button-MouseRight = 右クリック
button-MouseMiddle = 中クリック
button-MouseBack = マウス戻る
button-MouseForward = マウス進む
button-PadSouth = A
button-PadEast = B
button-PadWest = X
button-PadNorth = Y
button-PadUp = 十字上
button-PadDown = 十字下
button-PadLeft = 十字左
button-PadRight = 十字右
button-PadLeftBumper = LB
button-PadRightBumper = RB
button-PadLeftTrigger = LT
button-PadRightTrigger = RT
button-PadSelect = Select
button-PadStart = Start
button-PadLeftStick = L3
button-PadRightStick = R3
button-PadLeftStickUp = Lスティック上
button-PadLeftStickDown = Lスティック下
button-PadLeftStickLeft = Lスティック左
button-PadLeftStickRight = Lスティック右
button-PadRightStickUp = Rスティック上
button-PadRightStickDown = Rスティック下
button-PadRightStickLeft = Rスティック左
button-PadRightStickRight = Rスティック右
