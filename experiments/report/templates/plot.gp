set terminal svg size {{width}},{{height}} dynamic noenhanced font 'sans-serif,14' background '#ffffff'
set border lc rgb '#555555'
set grid lc rgb '#dddddd' dt 1
set tics nomirror
key_font = exists('narrow') ? ',10' : ',13'
set key below Left reverse vertical maxcols 1 samplen 3 font key_font spacing 1.05 title ' '
set errorbars 0.6
set pointintervalbox 0.001  # or a white disc behind each point hides its bar and its neighbours
set xlabel {{x_label}} offset 0,0.7
set ylabel {{y_label}}
{{settings}}
{{data}}
plot {{clauses}}
