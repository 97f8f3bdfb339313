package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
)

// The generated data has the shape of the public data sets, and none of their content.

var randomFlights = sync.OnceValue(func() [][]string {
	const header = "year,month,day,dep_time,dep_delay,arr_time,arr_delay," +
		"carrier,tailnum,flight,origin,dest,air_time,distance,hour,minute"
	r, records := newRandom(), [][]string{strings.Split(header, ",")}
	for range 340_000 {
		delay := fmt.Sprint(int(r.ExpFloat64()*25) - 12)
		if r.IntN(40) == 0 {
			delay = ""
		}
		records = append(records, strings.Split(fmt.Sprintf("2013,%d,%d,%d,%s,%d,%d,%s,N%d%s,%d,%s,%s,%d,%d,%d,%d",
			1+r.IntN(12), 1+r.IntN(28), r.IntN(2400), delay, r.IntN(2400), r.IntN(90)-30,
			pick(r, "UA", "AA", "B6", "DL"),
			100+r.IntN(900), pick(r, "AA", "UA", "JB", "DL", "MQ", "SW", "1", "28", "45"),
			r.IntN(5000), pick(r, "EWR", "JFK", "LGA"),
			pick(r, strings.Fields("DFW IAH MIA ATL ORD FLL IAD MCO PBI TPA LAX SFO BOS")...),
			20+r.IntN(400), 100+r.IntN(2500), r.IntN(24), r.IntN(60)), ","))
	}
	return records
})

// randomOrders has no public model. About one total in a thousand is a cent too high.
func randomOrders() string {
	var b strings.Builder
	r := newRandom()
	for id := range 900_000 {
		cents, qty := 1+r.IntN(99_999), 1+r.IntN(20)
		total := cents*qty + one(r.IntN(1000) == 0)
		fmt.Fprintf(&b, "%d,%s,%d.%02d,%d,%d.%02d\n",
			id, randomEmail(r), cents/100, cents%100, qty, total/100, total%100)
	}
	return b.String()
}

func randomQuake(i int) string {
	r := rand.New(rand.NewPCG(1, uint64(i)))
	id, mag := fmt.Sprint("xx", r.IntN(1e8)), r.ExpFloat64()*1.5
	place := fmt.Sprintf("%dkm %s of %s",
		r.IntN(200), pick(r, "N", "SSW", "E"), pick(r, "Northfield", "Lake Example, Southland", "Port Sample"))
	return fmt.Sprintf(`{"type":"Feature","properties":{"mag":%.2f,"place":%q,"time":%d,"updated":%[3]d,"tz":%d,`+
		`"url":"https://quakes.example.org/earthquakes/eventpage/%s",`+
		`"detail":"https://quakes.example.org/earthquakes/feed/v1.0/detail/%[5]s.geojson",`+
		`"felt":%s,"cdi":null,"mmi":null,"alert":null,"status":%q,"tsunami":0,"sig":%d,`+
		`"net":"xx","code":%[5]q,"ids":",%[5]s,","sources":",xx,",`+
		`"types":",geoserve,nearby-cities,origin,phase-data,",`+
		`"nst":%[9]d,"dmin":%.4[10]f,"rms":%.2[10]f,"gap":%[9]d,"magType":"ml","type":"earthquake",`+
		`"title":"M %.1[1]f - %[2]s"},`+
		`"geometry":{"type":"Point","coordinates":[%.5[11]f,%.4[12]f,%.2[13]f]},"id":%[5]q}`,
		mag, place, 15e11+r.Int64N(1e9), 60*(r.IntN(24)-12), id,
		pick(r, "null", "null", "3"), pick(r, "automatic", "reviewed"), r.IntN(900),
		r.IntN(200), r.Float64(), r.Float64()*360-180, r.Float64()*180-90, r.ExpFloat64()*60)
}

func randomPrize(i int) string {
	r := rand.New(rand.NewPCG(2, uint64(i)))
	laureates := make([]string, 1+r.IntN(3))
	for j := range laureates {
		laureates[j] = fmt.Sprintf(`{"id":"%d","firstname":"Given%d","surname":"Family%d",`+
			`"motivation":"\"for work on %s, and for what came of it\"","share":"%d"}`,
			r.IntN(1000), r.IntN(1000), r.IntN(1000), strings.Repeat("this and that ", 1+r.IntN(5)), len(laureates))
	}
	return fmt.Sprintf(`{"year":"%d","category":%q,"laureates":[%s]}`,
		1901+r.IntN(120), pick(r, "physics", "peace", "literature"), strings.Join(laureates, ","))
}
