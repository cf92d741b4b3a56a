# Every command and option of the first release, as a script would use them. Run by `sh -e`.
has() { for word in $2; do grep -q -- "$word" "$1"; done; }
small='--size 32x24 --fps 4 --duration 1'

pendulate --version >said
pendulate list >said
pendulate help render >said
pendulate help look.trail >said
pendulate help --markdown >said
pendulate help --schema >said
pendulate render --help >said
pendulate render -h >said
pendulate new a.yaml --from random-double-pendulum
pendulate check a.yaml kepler --output a.mp4 --quiet
pendulate show veil --copy 2 >said

pendulate simulate a.yaml --every 0.5s --seed 3 --set system.gravity=1.62 >a.csv
has a.csv '^t, ,x1, ,y1, ,z1, ,vx2, ,vy2, ,vz2, ,energy, ,angle1, ,angle2'
pendulate simulate fountain --emitted --duration 0.001 -o a.csv --json >said
has a.csv '^t, ,emitter, ,particle, ,x, ,y, ,z, ,vx, ,vy, ,vz, ,age'
has said '"rows"'
pendulate simulate veil --set copies.count=2 --duration 0.1 >a.csv
has a.csv '^copy,t,'
pendulate simulate flip-fractal --size 2x2 >a.csv
has a.csv '^x,y,value'

pendulate render simple-pendulum $small --loop --max-size 100kB --lang en --threads 1 --cpu baseline -o a.gif --json >said
has said '"outputs" "path" "format" "bytes" "width" "height" "frames" "fps" "speed" "loop" "mode" "period" "start" "end"
    "seam" "seed" "steps" "duration" "energy_drift" "energy_change" "motion_hash" "elapsed"'
pendulate render a.yaml $small --speed 0.5 --from 0.25s --to 0.75s --draft --no-recipe -q -o a.mp4
pendulate render a.yaml $small --frames 1:3 --for github --output frames/%04d.png
pendulate render a.yaml --size A5 --dpi 10 --at 1s -o a.png
pendulate render a.yaml $small -o - >a.y4m
pendulate render a.yaml $small --watch -o watched.png &
for try in $(seq 300); do test -e watched.png && break; sleep 0.1; done
kill $!
test -e watched.png

pendulate explore three-body-art --count 3 --best 1 --size 32x32 -o sheet.png --json >said
has said '"sheet" "tried" "escaped" "dull" "failed" "picks" "seed" "score" "path"'
echo '{title: A, summary: B, set: {look.grid: true}, clips: [{preset: a.yaml, name: b, summary: C}]}' >course.yaml
pendulate build course.yaml $small -o course
test -e course/b.mp4 -a -e course/index.html

pendulate render a.yaml $small --shard survey/1 -o survey.mp4
pendulate render a.yaml $small --shard 1/1 --survey survey.mp4 -o 1.mp4.part
pendulate join 1.mp4.part -o joined.mp4
pendulate submit a.yaml -o b.mp4 --shards 2 --resume --dry-run --partition p --time 5 --account a --cpus-per-task 2 \
    --sbatch=--mem=1G >said
pendulate submit a.yaml -o b.mp4 --parts 2 --print >said
