set logscale y
set xrange [4:{{last_height}}]
set yrange [0.01:{{longest}}]
set xtics (6, 12, 18, 24, 28, 33, 42, 54, 66)
set ytics ('10 ms' 0.01, '1 s' 1, '1 min' 60, '1 hour' 3600, '120 hours' 432000, '1 year' 3.156e7, '100 years' 3.156e9, '10^4 years' 3.156e11, '10^6 years' 3.156e13, '10^8 years' 3.156e15)
