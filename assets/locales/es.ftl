### Lampthief in Spanish. This translation is machine-made.
###
### Glossary: lit, a la luz; dark, a oscuras; blade, filo; shot, disparo; follow, seguir;
### strike, golpe; push, empujar; ambush, emboscada; reel, aturdir; charge, carga; blast, explosión;
### fuse, mecha; lantern, farol; lamp, lámpara; beam, haz; beacon, baliza; shrine, altar;
### goal, meta; objective, objetivo; tide, marea; tile, casilla; turn, turno; floor, piso;
### tool, utensilio; health, vida; range, alcance; within 2, en radio 2; run, partida; feat, hazaña.

language-name = Español
title = Lampthief

## The bars and the side panel

bars-place = { $biome }, piso { $floor }
bars-turn = Turno { $count }
bars-seed = Semilla { $seed }
bars-tide-in = Marea en { $count }
bars-tide-risen = ¡Sube la marea!
bars-threats = Actúan en este orden
bars-in-sight = A la vista
bars-more = y { $count } más
bars-lit = Tú: LUZ
bars-dark = Tú: SOMBRA
bars-lantern-open = Farol abierto
bars-lantern-shut = Farol cerrado
bars-other-light = Por otra luz
bars-beam-open = Haz abierto
bars-beam-shut = Haz cerrado
bars-in-hand = { $name }: { $count }
bars-throw-flame = Lanzar la llama
bars-spent = Vuelve con una meta
bars-empty = Vacío
bars-choose = Elige utensilio
bars-charges = Cargas: { $count }
bars-watching = Juega el bot { $bot }
bars-daily = Diaria { $date }
bars-assisted = Modo asistido
bars-health = Vida { $count }
bars-health-of = Vida { $count } de { $max }
bars-turns-left =
    { $count ->
        [one] Queda { $count } turno
       *[other] Quedan { $count } turnos
    }
bars-lit-tile = A la luz
bars-dark-tile = A oscuras
bars-leads-to = Lleva al piso { $floor } y cura { $count }.
bars-chest-below = Un cofre de ese piso guarda los objetos de abajo.
bars-boss-goal = Derrota al jefe para abrir la escalera.
bars-stairs-open = Ya puedes bajar.
bars-choose-stair = Dos bajadas. Señala cada escalera para ver adónde lleva.
bars-prize = Premio por las tres
bars-prize-about = Completa las tres balizas o grandes lámparas para elegir uno de estos o recuperar 2 corazones.
bars-away = A { $count } de ti
bars-here = Tu casilla
bars-safe-here = Esperar es seguro
bars-noticed-here = Te verán si esperas
bars-hurt-here = −{ $count } si esperas
bars-fatal-here = Esperar te mata
bars-safe-move = Esta jugada es segura
bars-noticed-move = Así te descubren
bars-hurt-move = −{ $count } con esta jugada
bars-fatal-move = Esta jugada te mata
bars-hearts = Tu vida
bars-hearts-about = Al lado ves todo el daño que recibirás este turno, si esperas o tras la jugada que previsualizas. Los corazones que parpadean están en juego.
bars-progress = Llevas { $count } de { $needed }
bars-chest = En el cofre
bars-no-relics = Sin reliquias
bars-unseen = Fuera de vista
bars-unseen-about = Ves su luz, pero no a quien la lleva.
bars-floods-in =
    { $count ->
        [one] Se inunda en 1 turno.
       *[other] Se inunda en { $count } turnos.
    }
bars-first-met = Nuevo: { $name }. { $about }
bars-prize-waits = Tu premio puede esperar. Elígelo cuando quieras: { KEY("confirm") }
bars-prize-waits-mouse = Tu premio puede esperar. Haz clic aquí cuando quieras elegirlo.

## What a creature is about to do

intent-calm = En calma
intent-will-notice = Te descubrirá si esperas
intent-searching = Buscando
intent-hunting = Te da caza
intent-lost = Te ha perdido
intent-dazed = Perderá su turno
intent-reeling = Se repuso, y actuará
intent-asleep = Duerme
intent-has-key = En calma, con la llave
intent-stone = Piedra
intent-blade-follows = Está a oscuras y te sigue: −{ $count }
intent-shot-follows = Estás a la luz y te sigue: −{ $count }
intent-on-you = Dará en tu casilla: −{ $count }
intent-both = Te golpea y dispara: −{ $count }
intent-elsewhere = No dará en tu casilla
intent-harmless = No te herirá si esperas
intent-lob = Lanza a tu lado
intent-cry = Da la alarma en { $count }
intent-mindless = Solo busca la luz
intent-dazzling = Golpea estando a oscuras
intent-spit-follows = Estás a la luz: su baba te sigue
intent-spit-on-you = Escupirá en tu casilla

## A boss's next moves

boss-next = Luego
boss-blade-then-shot = Barre a tu lado y luego dispara
boss-shot-then-blade = Dispara y luego barre a tu lado
boss-both = Barre y dispara a la vez
boss-strikes = Golpea si está a tu lado
boss-sweeps = Barre si está a tu lado
boss-shoots = Dispara si tiene línea libre
boss-rams = Embiste en línea recta
boss-flare-ready = Tiene lista una bengala
boss-flare-in = Lanza bengala en { $count }
boss-furnace-dies = Apaga el horno en { $count }
boss-furnace-lights = Enciende el horno en { $count }
boss-moves-in = Se mueve en { $count }
boss-summons = Pide ayuda con { $count } de vida
boss-lens-summons = Pide ayuda por cada lente rota
boss-petrifies = Piedra a la luz: usa explosiones
boss-ghostly = A la luz, solo explosiones

## The log

event-you-hit =
    { $name-gender ->
        [feminine] Haces { $damage } de daño a la { $name }.
       *[other] Haces { $damage } de daño al { $name }.
    }
event-hits-you =
    { $name-gender ->
        [feminine] La { $name } te hace { $damage } de daño.
       *[other] El { $name } te hace { $damage } de daño.
    }
event-is-hurt =
    { $name-gender ->
        [feminine] { $hazard } hace { $damage } de daño a la { $name }.
       *[other] { $hazard } hace { $damage } de daño al { $name }.
    }
event-hazard-hurts = { $hazard } te hace { $damage } de daño.
event-unharmed =
    { $name-gender ->
        [feminine] La { $name } no sufre daño.
       *[other] El { $name } no sufre daño.
    }
event-spattered = ¡Brillas!
event-misses =
    { $name-gender ->
        [feminine] La { $name } falla.
       *[other] El { $name } falla.
    }
event-dies =
    { $name-gender ->
        [feminine] La { $name } cae.
       *[other] El { $name } cae.
    }
event-notices =
    { $name-gender ->
        [feminine] La { $name } te descubre.
       *[other] El { $name } te descubre.
    }
event-snuffed =
    { $name-gender ->
        [feminine] La { $name } se apaga.
       *[other] El { $name } se apaga.
    }
event-enters =
    { $name-gender ->
        [feminine] Aparece la { $name }.
       *[other] Aparece el { $name }.
    }
event-cries =
    { $name-gender ->
        [feminine] ¡La { $name } da la alarma!
       *[other] ¡El { $name } da la alarma!
    }
event-used =
    { $name-gender ->
        [feminine] Usas la { $name }.
       *[other] Usas el { $name }.
    }
event-took = Obtienes: { $name }.
event-kindling = ¡Otra vez! Requiere dos turnos seguidos.
event-warded = Tu cota desvía el golpe.
event-dazed =
    { $name-gender ->
        [feminine] La { $name } se aturde.
       *[other] El { $name } se aturde.
    }
event-doused =
    { $name-gender ->
        [feminine] La { $name } se apaga.
       *[other] El { $name } se apaga.
    }
event-lifted = Hurtas la llave.
event-alarm = Tienes la llave, ¡pero suena la alarma!
event-opened = Abres el cofre.
event-stole = Robas una llama.
event-kindled = La baliza se enciende.
event-stair = Ya puedes bajar.
event-tide = ¡Sube el agua negra!
event-descended = Bajas al piso { $floor }.
event-hit-by =
    { $attacker-gender ->
        [feminine] La { $attacker }
       *[other] El { $attacker }
    } hace { $damage } de daño { $name-gender ->
        [feminine] a la { $name }.
       *[other] al { $name }.
    }
event-kindling-lost = Paraste y debes volver a empezar. Requiere dos turnos seguidos.
event-entry = { $name }: { $about }
event-repeated = { $line } ×{ $count }

## Hazards, which each begin a sentence

hazard-fire = El fuego
hazard-blast = Una explosión
hazard-tide = La marea
hazard-fall = Una caída

## Why something cannot be done

refusal-blocked = Algo te corta el paso.
refusal-pit = Eso es un foso.
refusal-corner = No puedes pasar ni golpear por una esquina.
refusal-over = La partida terminó.
refusal-must-choose = Elige antes tu premio.
refusal-not-offered = Eso no está disponible.
refusal-no-beacon = Aquí no hay baliza, lámpara ni altar pendiente.
refusal-no-charges = No tienes cargas.
refusal-wet = El agua apagaría la mecha.
refusal-no-lantern = Tu farol está en su trípode.
refusal-lanternless = No tienes farol.
refusal-hands-full = La llama ocupa ambas manos.
refusal-nothing-to-throw = No tienes luz que lanzar.
refusal-not-carried = No tienes ese utensilio.
refusal-spent = Se recarga en tu próxima meta.
refusal-out-of-reach = Está fuera de alcance.
refusal-not-in-line = Apunta en línea recta.
refusal-no-target = No hay nada en qué usarlo.

## Why travel stops

stop-hurt = Te detienes: otro paso te haría daño.
stop-seen =
    { $name-gender ->
        [feminine] Te detienes: la { $name } te descubriría.
       *[other] Te detienes: el { $name } te descubriría.
    }
stop-fuse = Te detienes: prendería una mecha.
stop-sighted =
    { $name-gender ->
        [feminine] Te detienes: ves a la { $name }.
       *[other] Te detienes: ves al { $name }.
    }
stop-hunted =
    { $name-gender ->
        [feminine] Ve paso a paso: la { $name } te da caza.
       *[other] Ve paso a paso: el { $name } te da caza.
    }
stop-blocked =
    { $name-gender ->
        [feminine] Te detienes: la { $name } corta el paso.
       *[other] Te detienes: el { $name } corta el paso.
    }
stop-no-way = No hay camino hasta ahí.
stop-no-goal = El camino se abre al caer el jefe.
stop-no-assist = Para retroceder, activa el modo asistido en Ajustes.
stop-no-past = No hay turnos que retroceder.

## The line of hints under the board

prompt-keys = { KEY("north-west") } { KEY("north") } { KEY("north-east") } { KEY("west") } { KEY("east") } { KEY("south-west") } { KEY("south") } { KEY("south-east") } mover · { KEY("preview") } previsualizar · { KEY("next") } examinar · { KEY("whole-floor") } ver todo el piso
prompt-mouse = { KEY("click") }: caminar, golpear o encender · { KEY("shutter") }: tu luz · Señala algo para examinarlo
prompt-pad = Un stick y { KEY("confirm") }: mover · El otro stick o { KEY("next") }: examinar
prompt-looking = { KEY("confirm") }: ir ahí · { KEY("cancel") }: dejar de mirar
prompt-if-opened = Si abres el farol ({ KEY("shutter") }): { $outcome }
prompt-if-shut = Si cierras el farol ({ KEY("shutter") }): { $outcome }
prompt-no-change = los ataques no cambian
prompt-no-safe-step = Ningún paso es seguro
prompt-comma = { ", " }
prompt-starts-following = { $name } te sigue
prompt-stops-following = { $name } deja de seguirte
prompt-petrified = { $name } se petrifica
prompt-aim =
    { $name-gender ->
        [feminine] Apunta la { $name } · { KEY("confirm") }: usar · { KEY("cancel") }: guardar
       *[other] Apunta el { $name } · { KEY("confirm") }: usar · { KEY("cancel") }: guardar
    }
prompt-aim-beam = Gira el haz · { KEY("confirm") } lo abre, o lo cierra si no lo has girado · { KEY("cancel") }: volver
prompt-aim-beam-mouse = { KEY("click") } donde quieras apuntar el haz, o sobre ti para cerrarlo
prompt-aim-steal = Sin llamas. Apunta a una luz a tu lado para robar una · { KEY("confirm") }: robar
prompt-aim-steal-mouse = Sin llamas. { KEY("click") } en una luz a tu lado para robar una
prompt-aim-flame = Apunta a una luz a tu lado para robarla, o a otro sitio para lanzar · { KEY("confirm") }: confirmar
prompt-aim-flame-mouse = { KEY("click") } en una luz a tu lado para robarla, o en otro sitio para lanzar
prompt-aim-mouse =
    { $name-gender ->
        [feminine] Apunta la { $name } · { KEY("click") }: usar · Su botón: guardar
       *[other] Apunta el { $name } · { KEY("click") }: usar · Su botón: guardar
    }
prompt-bar-button = pulsa su botón, abajo

## The tutorial's rooms

lesson-ambush = Emboscada
    .about = Un guardia vigila su cono de color. Dentro, te descubre si estás a la luz, o justo delante de él. Un ojo marca cada paso que te delataría a un guardia a la vista. Golpear a quien no te ha descubierto hace 3 de daño.
lesson-blade = Ilumina un filo
    .about = Cada ataque se marca un turno antes. Una cadena rosa indica que te seguirá. Un filo (un atacante cuerpo a cuerpo) te sigue, y hace el doble de daño, mientras él está a oscuras. Ilumínalo y solo podrá dar en la casilla roja.
lesson-shot = Evita un disparo
    .about = Con los disparos es al revés. Un disparo te sigue mientras estás a la luz y el tirador te ve. Si estás a oscuras, va por su línea roja y da al primero que encuentre, sea quien sea.
lesson-both = Ambos a la vez
    .about = Si cierras el farol, te sigue el filo. Si lo abres, el disparo. Pero ningún disparo te sigue adonde el tirador no te ve. La barra superior siempre muestra lo que costará una jugada.
lesson-push = Empujón
    .about = Golpear a una criatura alerta le hace 1 de daño y la empuja una casilla, o le hace 2 si un muro la frena. Un foso mata a lo que caiga en él.
lesson-charge = Una carga
    .about = La cuenta de una carga baja cada turno. Al acabar, hace 3 de daño en las casillas con cruz, también a ti. Rompe los muros agrietados. Recibes otra en cada piso.
lesson-beacon = Balizas y marea
    .about = Dos balizas abren las escaleras. En una partida real, cada una recarga tus utensilios y hace salir cazadores de las rejillas. Al acabar la cuenta de arriba, el agua negra avanza desde donde entraste. Cada turno en ella te cuesta un corazón.

## The tutorial's instructions

tutorial-room = Sala { $count } de { $total }
tutorial-shut = Cierra tu farol ({ KEY("shutter") }), que te ilumina. No gasta turno.
tutorial-creep = Evita los ojos y avanza contra el guardia por un lado o por la espalda.
tutorial-light = Abre el farol ({ KEY("shutter") }) y mira cómo se rompe la cadena.
tutorial-sidestep = Ahora pisa un punto azul. Esos pasos son seguros.
tutorial-cover = Deja el farol abierto y ponte tras el pilar, donde el Ballestero no te ve.
tutorial-push = Avanza contra el Rufián para empujarlo al foso.
tutorial-charge = Pon una carga ({ KEY("charge") }) en una casilla junto al muro agrietado.
tutorial-stand-clear = Sal de las cruces y espera ({ KEY("wait") }).
tutorial-kindle = Avanza contra cada baliza dos veces seguidas. ¡Rápido!
tutorial-leave = Bien hecho. Baja la escalera.
tutorial-done = Ya conoces las reglas. Ahora baja doce pisos. Las flechas del borde señalan tus metas, y el botón del mapa muestra todo el piso.
tutorial-was-seen = Te descubrió. Prueba otra vez.
tutorial-was-hurt = Eso te dio. Prueba otra vez.
tutorial-went-astray = Esta sala enseña otra cosa. Prueba otra vez.
tutorial-no-charges = No quedan cargas. Prueba otra vez.

## The review after a death

review-open = Ver los últimos turnos
review-back = ‹ Atrás
review-next = Avanzar ›
review-show-rescue = Ver cómo salvarte
review-show-played = Ver lo que pasó
review-save = Guardar GIF
review-close = Cerrar
review-played = Lo que pasó
review-rescue = Cómo salvarte
review-step = Turno { $turn }: { $deed }
review-end = Turno { $turn }: el final
review-lives = Turno { $turn }: aún con vida
review-searching = El planificador busca cómo salvarte desde el turno { $turn }…
review-found =
    { $count ->
        [one] Aún podías salvarte en el turno { $turn }, el último.
       *[other] Aún podías salvarte en el turno { $turn }, a { $count } turnos del final.
    }
review-none =
    { $count ->
        [one] El planificador no halló cómo salvarte en ese turno.
       *[other] El planificador no halló cómo salvarte en estos { $count } turnos.
    }
review-saving = Guardando el GIF…
review-saved = Guardado en { $path }
review-unsaved = No se guardó el GIF: { $cause }
review-go = Paso: { $direction }
review-strike =
    { $name-gender ->
        [feminine] { $direction }, contra la { $name }
       *[other] { $direction }, contra el { $name }
    }
review-wait = Esperar
review-kindle = Encender
review-charge = Poner carga: { $direction }
review-tool =
    { $name-gender ->
        [feminine] Usar la { $name }
       *[other] Usar el { $name }
    }
review-open-light = Abrir el farol
review-shut-light = Cerrar el farol
review-cast = Lanzar o apuntar tu luz
review-take = Tomar: { $name }

## Dialogs

dialog-offer = Elige uno
dialog-about-tools = Un utensilio sirve una vez. Cada baliza, u otra meta, lo recarga.
dialog-later = Elegir luego
dialog-won = Amanece
dialog-won-detail =
    { $name-gender ->
        [feminine] La { $name }
       *[other] El { $name }
    } ya no existe. Una puerta se abre a la ladera y a una luz que nadie encendió. Tras { $count ->
        [one] 1 turno
       *[other] { $count } turnos
    }, sales al aire libre.
dialog-lost = Tu luz se apaga
dialog-lost-detail =
    { $name-gender ->
        [feminine] La { $name } te abatió en el piso { $floor }.
       *[other] El { $name } te abatió en el piso { $floor }.
    }
dialog-lost-to-hazard = { $hazard } acabó contigo en el piso { $floor }.
dialog-last-turns = Los últimos turnos
dialog-lethal = Eso te mataría
dialog-lethal-detail = Hay otra jugada con la que sobrevivirías.
dialog-think = Pensarlo mejor
dialog-insist = Hacerlo igual
dialog-replace = ¿Nueva partida?
dialog-replace-detail = Tu partida del piso { $floor } se archivará. Podrás recuperarla en Historial.
dialog-replace-unsaved = El juego no está guardando: tu partida del piso { $floor } podría perderse.
dialog-keep = Conservarla
dialog-abandon = Empezar la nueva

## Menus

menu-tagline = Los filos te siguen si están a oscuras. Los disparos te siguen si estás a la luz.
menu-resume = Continuar
menu-new-run = Nueva partida
menu-seeded = Partida diaria y semillas
menu-daily = Jugar la partida diaria, { $date }
menu-daily-about = La mazmorra de hoy es la misma para todos. { $setup }.
menu-seed = Semilla
menu-seed-about = Un número o unas palabras. La misma semilla da la misma mazmorra. { $setup }, lo último que elegiste en Nueva partida.
menu-play-seed = Jugar esta semilla
menu-again = Repetir esta semilla
menu-rewind = Retroceder turno
menu-history = Historial
menu-bestiary = Bestiario
menu-feats = Hazañas
menu-help = Cómo jugar
menu-settings = Ajustes
menu-controls = Controles
menu-log = Mensajes
menu-kit = Utensilios y reliquias
menu-paused = Pausa
menu-skip-tutorial = Saltar el tutorial
menu-to-title = Volver al inicio
menu-quit = Salir
menu-saves = Partidas
menu-back = Atrás
menu-tutorial = Tutorial

## Choosing a thief

setup-title = Elige tu personaje
setup-begin = Empezar
setup-thief = Personaje
setup-difficulty = Dificultad
setup-step = { $count }: { $name }
setup-and-before = Además: { $names }.
setup-locked-thief = Para desbloquear: { $feat }
setup-locked-difficulty = Gana en dificultad { $count } para desbloquearla.
setup-line = { $name }, dificultad { $count }

## The end of a run

summary-score = Puntos: { $count }
summary-best = Puntos: { $count }, tu récord
summary-deeds = Bajas: { $kills } · Cofres: { $chests }
summary-light = Turnos a la luz: { $percent }% · Corazones perdidos: { $count }
summary-wounds = Corazones perdidos por piso: { $counts }
summary-copy = Copiar resultado
summary-copy-daily = Copiar resultado de hoy
summary-copied = Resultado copiado al portapapeles.
summary-feat = Hazaña: { $name }
summary-new-feats = Nuevas hazañas: { $names }
summary-more-feats = Nuevas hazañas: { $count }
summary-opened = Desbloqueas: { $names }
summary-opens = Desbloquea: { $name }.
summary-feats-earned = Logradas: { $count } de { $total }

## History and the bestiary

record-none = Sin partidas terminadas.
record-summary =
    { $count ->
        [one] { $count } ganada de { $total }
       *[other] { $count } ganadas de { $total }
    }
record-won = Ganada
record-lost = Piso { $floor }: { $cause }
record-abandoned = Dejada en el piso { $floor }
record-turns =
    { $count ->
        [one] 1 turno
       *[other] { $count } turnos
    }
record-practice = Práctica
record-bring-back = Recuperar partida
record-set-aside = Partidas archivadas
record-choose = Elige qué partida continuar.
record-page = Página
record-page-of = { $count } de { $total }
record-met = Conoces { $count } de { $total }
record-unknown = Por descubrir
record-fallen = Bajas vistas: { $count }
record-empty-log = Aún no ha pasado nada.

## Settings

option-fullscreen = Pantalla completa
option-scaling = Zoom del tablero
option-whole = Píxeles enteros
option-fit = Llenar la vista
option-text-size = Texto, %
option-effects = Efectos
option-music = Música
option-speed = Vel. de animación, %
option-shake = Sacudidas
option-flicker = Luz parpadeante
option-color-blind = Paleta para daltonismo
option-assist = Modo asistido
option-assist-about = Permite retroceder hasta 50 turnos, incluso uno mortal. Si lo haces, la partida se marca como asistida.
option-unbound = Nada
option-reset = Restablecer
option-bind = Pulsa una tecla o un botón para añadirlo, o uno de estos para quitarlo.
option-bind-wait = Espera { $count } s para dejarlo como está.
option-fault = { $problem }. Esa línea se ignora, y no se guardarán cambios hasta que se corrija.
option-unreadable = { $problem }. Se usan los valores por defecto y no se guardarán cambios.
option-bad-value = línea { $line }: { $key } debe ser { $wanted }
option-wants-switch = true o false
option-wants-scaling = "whole" o "fit"
option-wants-number = un número entero de { $min } a { $max }
option-wants-names = una lista de nombres de botón entre comillas
option-wants-button = una lista de botones, y "{ $button }" no es un botón
option-unknown-key = línea { $line }: { $key } no es un ajuste y se ignora.
option-heading = línea { $line }: se ignoran los ajustes bajo { $key }. Quita ese encabezado.
option-set-twice = línea { $line }: { $key } aparece dos veces. Quita una de las líneas.
option-unsaved = No se guardaron los ajustes. { $problem }
option-language = Idioma
option-system-language = El del sistema
option-machine-made = Las traducciones al español y al japonés son automáticas.
option-whole-floor = Mostrar todo el piso
option-bind-wait-or-click = Haz clic o espera { $count } s para dejarlo como está.
option-wants-language = "auto" o un código de idioma entre comillas, como "es"
option-no-language = No hay traducción para "{ $code }".

## The inspector

inspector-title = Inspector
inspector-figures =
    Cuadro
    Codificación
    Sprites
    Llamadas
    Subido
inspector-empty = Señala una criatura o un objeto.
inspector-off = { $component } (inact.)

## Saving

save-run = la partida
save-profile = el historial
save-recovered = Se dañó { $file }: se usa su otra copia.
save-damaged = Se dañó { $file }: se conserva sin cargar.
save-newer = No se guarda { $file }: versión más nueva.
save-unreadable = No se guarda { $file }: error al leer.
save-locked = No se guarda: juego abierto dos veces.
save-unwritable = No se guarda: error al escribir en disco.
save-resumed = Ya se guarda.
save-replaced = Tu otra partida se archivó. Puedes recuperarla en Historial.
save-brought-back = Partida recuperada en el turno { $turn }.
save-not-brought-back = No se puede cargar esa partida.
save-none = No hay partida guardada que continuar.
save-crashed = El juego falló. Hay un informe en { $path }
save-in-browser = Tu partida y tu historial se guardan en este navegador, que puede borrarlos por su cuenta. Expórtalos para tener una copia o para jugar en otro lugar. Lo que importes se añade a lo que hay aquí.
save-export = Exportar a un archivo
save-import = Importar de un archivo
save-import-at-title = Ve a la pantalla de título para importar partidas.
save-clear = Hacer sitio: borrar las partidas archivadas
save-clear-again = Pulsa otra vez para borrar las archivadas
save-watching = Está jugando un bot. Inicia el juego de nuevo para ver tus partidas.
save-imported = Se importó { $file }.
save-not-imported = No se puede importar: { $cause }
save-not-exported = No se puede exportar: { $cause }

## Biomes

biome-gaol = La Prisión
biome-sump = La Cloaca
biome-glassworks = La Vidriería

## Thieves

thief-linkboy = El Paje
    .about = Lleva un farol de radio 3, que también lo ilumina a él. Abrirlo o cerrarlo ({ KEY("shutter") }) no gasta turno.
thief-snuffer = La Apagavelas
    .gender = feminine
    .about = Sin farol. Las demás llamas alcanzan 2 menos, los cazadores pueden perderla y la marea tarda más. Roba una llama de cualquier luz a su lado o lanza una de las tres que lleva ({ KEY("shutter") }), sin gastar turno.
thief-glazier = El Vidriero
    .about = Apuntar o cerrar su haz ({ KEY("shutter") }) no gasta turno. El haz nunca lo ilumina a él, y su espejo lo difunde.
thief-sapper = La Zapadora
    .gender = feminine
    .about = Sin farol, y sus golpes solo empujan. Las llamas alcanzan 1 más. Lanzar un petardo ({ KEY("shutter") }) no gasta turno. Se alumbra con su mecha y lo recupera cuando estalla.

## Objectives

objective-kindle = Encender
    .about = Enciende dos de las tres balizas.
objective-snuff = Apagar
    .about = Apaga dos de las tres grandes lámparas.
objective-carry = Llevar
    .about = Lleva la llama del altar a una escalera.
objective-lift = Hurtar
    .about = Quítale la llave al Custodio sin que te vea, o mátalo y sonará la alarma.

## Twists

twist-blackout = Apagón
    .about = No arden antorchas ni braseros.
twist-floodlit = Plena luz
    .about = Hay braseros por todas partes.
twist-kennels = Perreras
    .about = Hay tres Mastines sueltos, pero vienen menos cazadores.
twist-early-tide = Marea precoz
    .about = La marea llega 35 turnos antes y hay pocos guardias.
twist-powder-store = Polvorín
    .about = Hay barriles de pólvora. Un golpe los enciende.
twist-sleepers = Durmientes
    .about = Muchos guardias, dormidos hasta que un ruido o tu luz los despierte.
twist-draught = Corriente
    .about = Las llamas, incluso las tuyas, alcanzan 1 menos y duran la mitad.
twist-change-of-guard = Cambio de guardia
    .about = Los guardias van de puesto en puesto.

## Difficulties

difficulty-0 = Suave
    .about = Vienen menos cazadores, la marea llega 20 turnos después y cada escalera cura 3.
difficulty-1 = Normal
    .about = El juego tal como se pensó para la primera victoria.
difficulty-2 = Segunda oleada
    .about = Vienen más cazadores seis turnos después de cada alarma.
difficulty-3 = Cortamechas
    .about = Todo filo alerta apaga bengalas, llamas lanzadas y braseros en radio 2, como el Rufián.
difficulty-4 = Piel de sombra
    .about = Un golpe empuja a un filo alerta y a oscuras, pero no lo hiere. No se aplica a Espectros ni a jefes.
difficulty-5 = Heridas graves
    .about = Un ataque que te sigue hace 1 más de daño.
difficulty-6 = Cofres con alarma
    .about = Abrir un cofre atrae cazadores.
difficulty-7 = Marea viva
    .about = La marea llega 20 turnos antes, salvo en los pisos de jefe.
difficulty-8 = Portaluces
    .about = Ballesteros y Honderos llevan lámparas cuyo haz te ilumina.

## Feats

feat-first-stair = Allá vamos
    .about = Llega al piso 2.
feat-out-of-gaol = Adiós, prisión
    .about = Llega al piso 5.
feat-dry-feet = Pies secos
    .about = Llega al piso 9.
feat-last-door = La última puerta
    .about = Llega al piso 12.
feat-morning = El alba
    .about = Gana una partida.
feat-snuffer-wins = Luces fuera
    .about = Gana con la Apagavelas.
feat-glazier-wins = Ángulo de incidencia
    .about = Gana con el Vidriero.
feat-sapper-wins = Mecha corta
    .about = Gana con la Zapadora.
feat-journeyman = Con oficio
    .about = Gana en dificultad 3 o superior.
feat-master = Mano maestra
    .about = Gana en dificultad 5 o superior.
feat-legend = Leyenda contada a oscuras
    .about = Gana en dificultad 8.
feat-warden = Indulto
    .about = Derrota al Alcaide.
feat-lamplighter = Fin de la ronda
    .about = Derrota al Farolero.
feat-mother = Grava
    .about = Derrota a la Madre Trol.
feat-widow = Telarañas
    .about = Derrota a la Viuda.
feat-sun = Eclipse
    .about = Derrota al Falso Sol.
feat-glassblower = Horno frío
    .about = Derrota al Soplador.
feat-double-blast = Dos por uno
    .about = Mata a dos criaturas con explosiones en un turno. Las bestias no se apartan de las cargas.
feat-ambush = Ni lo vio venir
    .about = Mata a diez criaturas con emboscadas en una partida.
feat-pit = Paso en falso
    .about = Empuja a una criatura a un foso.
feat-fire = Jugar con fuego
    .about = Haz que el fuego mate a una criatura. Un brasero se vuelca si lo empujas contra algo.
feat-crossfire = Fuego amigo
    .about = Haz que una criatura mate a otra. Un ataque alcanza a quien esté en medio.
feat-stone-cover = A cubierto
    .about = Deja que un Trol petrificado por la luz detenga un disparo.
feat-blasted-beacon = Sin manos
    .about = Enciende una baliza o rompe una gran lámpara con una explosión.
feat-lift = Dedos ligeros
    .about = Hurta con sigilo la llave del Custodio.
feat-prizes = Una más, por si acaso
    .about = Gana el premio de la tercera baliza o lámpara tres veces en una partida.
feat-chests = Botín completo
    .about = Abre los nueve cofres de una partida.
feat-double-dodge = Entre dos males
    .about = Esquiva un filo y un disparo dirigidos a ti en el mismo turno.
feat-clean-floors = Ni un rasguño
    .about = Supera tres pisos sin daño en una partida, sin contar el primero.
feat-last-heart = Por un pelo
    .about = Baja una escalera con un solo corazón.

## How to play

help-way = La salida
    .about = Baja doce pisos. Cada uno tiene un objetivo que abre sus dos escaleras, y cada escalera muestra adónde lleva. Cada cuatro pisos hay un jefe.
help-loot = Qué robar
    .about = Cada piso normal tiene un cofre vigilado, que muestra lo que contiene. La tercera baliza o gran lámpara también da un premio. Cada baliza, lámpara, altar o llave es una meta y recarga tus utensilios.
help-light = La luz decide cada combate
    .about = Cada ataque se marca un turno antes. Las casillas rayadas se esquivan, pero una cadena te sigue. Los filos (atacantes cuerpo a cuerpo) te siguen y hieren el doble si están a oscuras. Los disparos te siguen si estás a la luz. Abrir o cerrar el farol no gasta turno.
help-sneaking = Sigilo
    .about = Una criatura en calma vigila su cono de color. Te descubre si acabas ahí tu paso a la luz, o justo a su lado. Un ojo junto a ti marca esos pasos. Tu farol alerta a cualquiera que ilumine.
help-striking = Golpes
    .about = Avanza contra una criatura para empujarla y hacerle 1 de daño; 2 si algo la frena, o 3 si no te ha descubierto. Matar no da nada.
help-nothing-hidden = Nada está oculto
    .about = En combate no hay azar. Señala una acción para ver exactamente qué hará, y cualquier cosa para leer sus datos.
help-tide = La marea
    .about = Al acabar su cuenta, el agua negra avanza desde donde entraste. La vida no se recupera con el tiempo.
help-feats = Hazañas y dificultad
    .about = Tres hazañas desbloquean un personaje cada una. Ganar desbloquea la siguiente dificultad, que añade una regla y da más puntos.

## Creatures and objects

kind-thief = Tú
    .about = Tu golpe empuja y hace 1 de daño; 2 si algo frena el empujón, o 3 a quien no está alerta.
kind-thief-snuffer = Tú
    .about = Tu golpe empuja y hace 1 de daño; 2 si algo frena el empujón, o 3 a quien no está alerta. Robas llamas y las lanzas.
kind-thief-glazier = Tú
    .about = Tu golpe empuja y hace 1 de daño; 2 si algo frena el empujón, o 3 a quien no está alerta. Tu propia luz nunca te ilumina.
kind-thief-sapper = Tú
    .about = Tu golpe empuja, pero nunca hiere. Tu petardo sí, y también puede herirte a ti.
kind-slinger = Hondero
    .about = Disparo, alcance 4, { $damage } de daño si te sigue. Es frágil y nunca se queda quieto.
kind-keeper = Custodio
    .about = Filo, 1 de daño o { $damage } a oscuras. Avanza contra él antes de que te descubra para hurtar su llave. Si muere, suena la alarma.
kind-wisp = Chispa
    .gender = feminine
    .about = Disparo, alcance 4, { $damage } de daño si te sigue. Vuela e ilumina a quien esté a su lado.
kind-lamplighter = Farolero
    .about = Filo, 1 de daño o { $damage } a oscuras. Cada 6 turnos lanza una bengala a tu lado para que los disparos de los suyos te sigan.
kind-widow = Viuda
    .gender = feminine
    .about = Barre tres casillas: 1 de daño o { $damage } a oscuras. A la luz, solo la dañan las explosiones. Apaga las llamas en radio 2.
kind-glassblower = Soplador
    .about = Barre tres casillas (1 de daño o { $damage } a oscuras) o embiste 4 en línea (2 de daño). Su horno ilumina en radio 5 cinco turnos y se apaga otros cinco.
kind-watchman = Vigilante
    .about = Filo, 1 de daño o { $damage } a oscuras. Su haz ilumina a quien tenga delante, pero nunca a él.
kind-arbalest = Ballestero
    .about = Disparo, alcance 6, { $damage } de daño si te sigue. Cierra el farol o ponte a cubierto.
kind-cutter = Rufián
    .about = Filo, 1 de daño o { $damage } a oscuras. Se cuela por casillas oscuras y apaga bengalas y braseros en radio 2.
kind-hound = Mastín
    .about = Filo, 1 de daño o { $damage } a oscuras. Avanza 2 incluso a la luz y te detecta en radio 5, con luz o sin ella.
kind-crier = Heraldo
    .about = Una vez alerta, cuenta 2 turnos y llama a todos en 16 pasos a la redonda, cada 10 turnos.
kind-sapper = Granadero
    .about = Lanza una carga a tu lado cada 5 turnos, con alcance 4.
kind-lurker = Acechador
    .about = Filo, { $damage } de daño. Avanza 2 y te encuentra en radio 8, pero nunca entra en la luz.
kind-moth = Polilla
    .gender = feminine
    .about = Vuela al farol, bengala, mecha o baliza que tenga más cerca y estalla en un fuego de 3x3.
kind-troll = Trol
    .about = Filo, { $damage } de daño. Avanza 2, pero a la luz es de piedra: los golpes lo empujan y solo las explosiones lo dañan.
kind-spitter = Escupidor
    .about = Inmóvil. Disparo, alcance 5. Te detecta en radio 3. Su baba te hace brillar 4 turnos.
kind-angler = Pescador
    .about = No sale del agua. Disparo, alcance 4, { $damage } de daño si te sigue. Te arrastra hasta su señuelo.
kind-shroud = Sudario
    .about = No ataca. Escolta a un filo y anula toda luz en radio 1.
kind-pavise = Pavés
    .about = Barre tres casillas: 1 de daño o { $damage } a oscuras. Es inmune a los golpes desde sus tres casillas frontales.
kind-ram = Ariete
    .about = Embiste por una línea marcada: alcance 8, 2 de daño. Rompe el vidrio. Nunca te sigue.
kind-lens = Lente
    .gender = feminine
    .about = Su haz gira 45 grados por turno y da la alarma si te encuentra.
kind-shade = Espectro
    .about = Filo, 1 de daño o { $damage } a oscuras. Avanza 2 incluso a la luz, donde solo lo dañan las explosiones.
kind-warden = Alcaide
    .about = Alterna entre barrer tres casillas (1 de daño o { $damage } a oscuras) y disparar (alcance 7). Con 3 de vida hace ambas cosas.
kind-mother = Madre Trol
    .gender = feminine
    .about = Avanza 2 y hace { $damage } de daño. Solo la dañan las explosiones, y solo mientras la luz la petrifica. Entonces un golpe la empuja, incluso hasta el gas.
kind-sun = Falso Sol
    .about = Te dispara si tiene línea libre (2 de daño) y se mueve cada cuatro turnos. Rompe sus tres lentes.
kind-focus = Lente solar
    .gender = feminine
    .about = Solo sufre daño mientras tú estás a oscuras. Empuja un biombo para hacer sombra.
kind-beacon = Baliza
    .gender = feminine
    .about = Avanza contra ella dos veces seguidas para encenderla. Recarga tus utensilios, ilumina en radio 4 por 4 turnos y atrae cazadores. Dos abren las escaleras y la tercera da un premio.
kind-great-lamp = Gran lámpara
    .gender = feminine
    .about = Avanza contra ella dos veces seguidas para apagarla. Recarga tus utensilios y atrae cazadores. Dos abren las escaleras y la tercera da un premio.
kind-shrine = Altar
    .about = Avanza contra él dos veces seguidas para tomar su llama. Recarga tus utensilios y atrae cazadores aquí y a las escaleras.
kind-flame = Llama del altar
    .gender = feminine
    .about = No se puede tapar, pero el botón de tu luz la lanza hasta 4 casillas sin gastar turno. Pisa su casilla para recogerla. Llévala junto a una escalera.
kind-chest = Cofre
    .about = Avanza contra él para tomar uno de estos o recuperar 2 corazones.
kind-open-chest = Cofre vacío
kind-keg = Barril
    .about = De pólvora. Un golpe lo empuja y lo vuelve una carga. También arde con fuego o explosiones.
kind-squib = Petardo
    .about = 2 de daño en 3x3 al acabar su cuenta, y nadie se aparta de él. Luego lo recuperas.
kind-ember = Llama robada
    .gender = feminine
    .about = Ilumina las casillas vecinas hasta que acaba su cuenta. La Apagavelas puede recuperarla.
kind-pane = Espejo
    .about = Mientras le da tu haz, ilumina en radio 2, pero nunca a ti. Detiene disparos, y un golpe lo empuja.
kind-brazier = Brasero
    .about = Ilumina a su alrededor. Un golpe lo empuja y, si algo lo frena, se vuelca y derrama fuego.
kind-screen = Biombo
    .about = Bloquea luz, visión y disparos. Un golpe lo empuja.
kind-charge = Carga
    .gender = feminine
    .about = 3 de daño en 3x3 al acabar su cuenta. Enciende balizas, rompe muros agrietados y detona otras cargas.
kind-flare = Bengala
    .gender = feminine
    .about = Ilumina a su alrededor hasta que acaba su cuenta.
kind-clacker = Matraca
    .gender = feminine
    .about = Al acabar su cuenta, atrae a las criaturas que estén a 6 pasos.
kind-tripod = Trípode
    .about = Si sostiene tu farol, pisa su casilla para recogerlo.

## Tools, relics and upgrades

item-flare = Bengala
    .gender = feminine
    .about = Lanza una luz de radio 2 que dura 8 turnos.
item-smoke = Bote de humo
    .about = Una nube de 3x3 que bloquea la visión y la luz 5 turnos.
item-hook = Gancho
    .about = Trae a tu lado la primera criatura u objeto en línea recta.
item-clacker = Matraca
    .gender = feminine
    .about = En 2 turnos, atrae a una casilla a las criaturas que estén a 6 pasos.
item-pole = Pértiga
    .gender = feminine
    .about = Salta 2 o 3 casillas en línea, sobre criaturas, fosos y barrotes.
item-flash = Polvo cegador
    .about = Las criaturas iluminadas en radio 3 pierden sus ataques marcados y su próximo turno.
item-pitch = Tarro de brea
    .about = Vierte brea en una cruz de 5 casillas. Arde incluso en el agua.
item-bellows = Fuelle
    .about = Empuja una casilla todo lo que hay en un cono de alcance 2 y apaga sus braseros.
item-tripod = Trípode
    .about = Deja el farol en el suelo, abierto, hasta que vuelvas a su casilla.
item-plunger = Detonador
    .about = Detona ya todas las cargas a la vista, incluso las enemigas.
item-bullseye = Ojo de buey
    .about = El farol da un haz de alcance 5 que te deja a oscuras. Gira hacia el filo atacante más cercano.
item-heel = Tacón ígneo
    .about = Cierra el farol y da un paso: las casillas en torno a la que dejas brillan 2 turnos y aturden a las criaturas en ellas.
item-glass = Lupa ardiente
    .gender = feminine
    .about = Si golpeas a una criatura iluminada, arde la casilla donde cae.
item-cloak = Manto negro
    .about = Si estás a oscuras, las criaturas alerta te perciben en radio 2, no 3.
item-buckler = Broquel espejo
    .about = Si esperas estando a la luz, devuelves el primer disparo. Una vez entre metas.
item-shoulder = Hombro férreo
    .about = Empujas 2 casillas, y lo que frene el empujón recibe 1 de daño.
item-knife = Daga danzante
    .gender = feminine
    .about = Pasar entre dos casillas contiguas a una criatura iluminada le hace 1 de daño.
item-purse = Bolsa de ladrón
    .gender = feminine
    .about = Al abrir un cofre obtienes su segundo objeto. Luego eliges como siempre.
item-apron = Peto de zapador
    .about = Las explosiones te empujan 2 sin dañarte.
item-crown = Corona alada
    .gender = feminine
    .about = Las Polillas ignoran tu farol, y cada meta suelta una contra tus enemigos.
item-slippers = Suela de felpa
    .gender = feminine
    .about = Tus pasos y golpes no hacen ruido, y los cazadores pueden perderte. A oscuras, pasas sin que te descubran.
item-gauntlet = Guante de púas
    .about = Ningún escudo detiene tu golpe, y un empujón frenado aturde a la víctima. Los jefes no se aturden.
item-garrotte = Garrote
    .about = Tu golpe es una emboscada (3 de daño) si la víctima perdió su último turno: al aturdirse, al descubrirte o al salir de una rejilla.
item-salamander = Piel de salamandra
    .gender = feminine
    .about = El fuego no te afecta y hace 2 de daño a las criaturas.
item-tinderbox = Yesquero
    .about = Las balizas, grandes lámparas y altares requieren una acción, no dos, y atraen un cazador menos.
item-horn = Polvorera
    .gender = feminine
    .about = Cada meta te da una carga si tienes menos de 3.
item-wick = Pabilo ancho
    .about = Tu farol y toda luz que lances o coloques alcanzan 1 más.
item-flask = Odre de peregrino
    .about = Cada escalera cura 1 más.
item-mail = Cota radiante
    .gender = feminine
    .about = Anula un ataque que te alcance mientras estás a la luz. Una vez entre metas.
item-mask = Velo tiznado
    .about = Los disparos solo te siguen desde 3 casillas o menos.
item-candle = Cirio fúnebre
    .about = Al morir una criatura, las casillas vecinas, salvo la tuya, brillan 2 turnos y aturden a las criaturas en ellas.
item-cape = Capa de duelista
    .gender = feminine
    .about = Un filo iluminado que falla se aturde y pierde su próximo turno. Los jefes no se aturden.
item-caltrops = Abrojos
    .about = Los cazadores salen con 1 menos de vida, pero nunca con 0.
item-stiletto = Estilete
    .about = Tu golpe hace 1 más de daño si la víctima está a la luz y tú no.
item-mirror = Espejo
    .about = Coloca un espejo en radio 5, por 16 turnos. Detiene disparos y difunde tu haz.
item-flare-plus = Lucero
    .about = Mejora la bengala: alcanza 1 más y dura 16 turnos.
item-smoke-plus = Humo asfixiante
    .about = Mejora el bote de humo: las criaturas en su nube de 3x3 también se aturden y pierden su turno.
item-hook-plus = Arpón
    .about = Mejora el gancho: la criatura que arrastra también recibe 1 de daño y pierde su turno.
item-clacker-plus = Matraca de trueno
    .gender = feminine
    .about = Mejora la matraca: las criaturas en radio 2 de donde cae pierden su turno.
item-pole-plus = Pértiga herrada
    .gender = feminine
    .about = Mejora la pértiga: las criaturas junto a cada extremo del salto pierden su turno.
item-flash-plus = Fulgor blanco
    .about = Mejora el polvo cegador: las criaturas en radio 3 pierden su turno incluso a oscuras.
item-pitch-plus = Brea ardiente
    .gender = feminine
    .about = Mejora el tarro de brea: su cruz de 5 casillas cae ardiendo.
item-bellows-plus = Fuelle de forja
    .about = Mejora el fuelle: empuja 3 casillas todo lo que hay en su cono.
item-tripod-plus = Farol extra
    .about = Mejora el trípode: lleva su propio farol por 16 turnos, y tú conservas el tuyo.
item-plunger-plus = Superdetonador
    .about = Mejora el detonador: al detonar las cargas a la vista, también obtienes una.
item-mirror-plus = Espejo de acero
    .about = Mejora el espejo: también devuelve los disparos al tirador.
item-vessel = Corazón recio
    .about = Un corazón más para el resto de la partida.
item-heart = Reposo
    .about = Recupera 2 corazones.

## The ground

ground-floor = Suelo
ground-wall = Muro
    .about = Bloquea luz, visión y disparos.
ground-prop = Trastos
    .about = Cortan el paso.
ground-sign = Letrero
    .about = Lo grabó un ladrón antes que tú: «Los filos te siguen si están a oscuras. Los disparos te siguen si estás a la luz. No te demores. Viene el agua negra».
ground-cracked = Muro agrietado
    .about = Lo rompe una explosión o un Ariete.
ground-door = Puerta
    .about = Bloquea la luz hasta que la cruces tú u otro humano. Puede arder.
ground-bars = Barrotes
    .about = Impiden el paso, pero no la luz ni los disparos.
ground-straw = Paja
    .about = Propaga el fuego.
ground-shallows = Charco
    .about = Tus pasos chapotean: ruido 3. Apaga mechas y fuego.
ground-moss = Musgo de luz
    .about = Al pisarlo, ilumina en radio 1 por 3 turnos.
ground-pit = Foso
    .about = Mata a lo que caiga en él, salvo que vuele.
ground-glass = Vidrio
    .about = Impide el paso y los disparos, pero no la luz.
ground-shards = Añicos
    .about = Tus pasos crujen: ruido 3.
ground-mirror = Espejo
    .about = Desvía el haz de una Lente. Un golpe lo gira.
ground-entrance = Desagüe
    .about = La marea empieza aquí.
ground-stair = Escalera
    .about = La salida, cuando caiga el jefe.
ground-grate = Rejilla
    .about = De aquí sale un cazador cuando suena su alarma o lo llama su amo. Siempre sabe dónde estás.
ground-arena-beacon = Baliza
    .about = Encenderla recarga tus utensilios y te da una carga si tienes menos de 3.
ground-pitch = Brea
    .about = Propaga el fuego.
ground-gas = Gas
    .about = Cualquier llama dentro, incluso tu farol, lo hace estallar en 1 turno. Los respiraderos lo reponen cada 8 turnos.
ground-fire = Fuego
    .about = 1 de daño a quien termine un turno en él.
ground-smoke = Humo
    .about = Bloquea la visión y la luz.
ground-tide = La marea
    .about = Terminar un turno en ella cuesta un corazón. Avanza cada 2 turnos.

## Actions

action-north = Norte
action-north-east = Noreste
action-east = Este
action-south-east = Sureste
action-south = Sur
action-south-west = Suroeste
action-west = Oeste
action-north-west = Noroeste
action-wait = Esperar turno
action-shutter = Farol, haz o lanzar
action-tool-1 = Utensilio 1
action-tool-2 = Utensilio 2
action-tool-3 = Utensilio 3
action-charge = Poner una carga
action-travel = Ir al objetivo
action-confirm = Confirmar
action-cancel = Cancelar
action-menu = Menú
action-log = Mensajes
action-rewind = Retroceder turno
action-preview = Previsualizar (mantener)
action-next = Examinar lo siguiente
action-look-up = Cursor arriba
action-look-down = Cursor abajo
action-look-left = Cursor izq.
action-look-right = Cursor der.
action-point-up = Señalar arriba
action-point-down = Señalar abajo
action-point-left = Señalar izq.
action-point-right = Señalar der.
action-scaling = Píxeles enteros o ajustados
action-inspector = Inspector
action-fullscreen = Pantalla completa
action-whole-floor = Todo el piso o vista cercana
action-click = Clic en el tablero

## Buttons

button-ArrowUp = Arriba
button-ArrowDown = Abajo
button-ArrowLeft = Izq.
button-ArrowRight = Der.
button-Escape = Esc
button-Enter = Enter
button-Space = Espacio
button-Tab = Tab
button-Backspace = Retr.
button-Insert = Insert
button-Delete = Supr
button-Home = Inicio
button-End = Fin
button-PageUp = Re Pág
button-PageDown = Av Pág
button-ShiftLeft = Mayús
button-ShiftRight = Mayús der.
button-ControlLeft = Ctrl
button-ControlRight = Ctrl der.
button-AltLeft = Alt
button-AltRight = Alt der.
button-SuperLeft = Super
button-SuperRight = Super der.
button-CapsLock = Bloq Mayús
button-NumLock = Bloq Num
button-ScrollLock = Bloq Despl
button-PrintScreen = Impr Pant
button-Pause = Pausa
button-ContextMenu = Tecla Menú
button-IntlBackslash = Tecla extra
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
button-MouseLeft = Clic
button-MouseRight = Clic derecho
button-MouseMiddle = Clic central
button-MouseBack = Ratón atrás
button-MouseForward = Ratón adelante
button-PadSouth = A
button-PadEast = B
button-PadWest = X
button-PadNorth = Y
button-PadUp = Cruz arriba
button-PadDown = Cruz abajo
button-PadLeft = Cruz izq.
button-PadRight = Cruz der.
button-PadLeftBumper = LB
button-PadRightBumper = RB
button-PadLeftTrigger = LT
button-PadRightTrigger = RT
button-PadSelect = Select
button-PadStart = Start
button-PadLeftStick = L3
button-PadRightStick = R3
button-PadLeftStickUp = Stick I arriba
button-PadLeftStickDown = Stick I abajo
button-PadLeftStickLeft = Stick I izq.
button-PadLeftStickRight = Stick I der.
button-PadRightStickUp = Stick D arriba
button-PadRightStickDown = Stick D abajo
button-PadRightStickLeft = Stick D izq.
button-PadRightStickRight = Stick D der.
