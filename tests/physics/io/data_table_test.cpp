#include "physics/core/math.h"
#include "physics/io/csv_writer.h"
#include "physics/io/table/column_choice.h"
#include "physics/io/table/table_curve.h"
#include "tests/support/input_error.h"
#include "tests/support/test.h"

#include <random>
#include <sstream>

namespace polhode {

class DataTableTest : public QObject {
    Q_OBJECT

    static TableCurve curveIn(const QString& text, const CurveChoice& choice = {}) {
        return readCurve(DataTable(text.toStdString()), choice);
    }

    static QString notesOf(const TableCurve& curve) {
        QStringList notes;
        for (const std::string& note : curve.notes) {
            notes << QString::fromStdString(note);
        }
        return notes.join('\n');
    }

private Q_SLOTS:
    void everyFormGivesTheSameCurve_data() {
        QTest::addColumn<QString>("text");
        const auto form = [](const char* name, const char* text) { QTest::newRow(name) << text; };
        form("no header", "0,1.5\n0.5,-2\n1,30");
        form("semicolons", "t; y\n0;1,5\n0,5;-2\n1;3,0E1\n");
        form("tabs", "t\ty\r\n0\t1,5\r\n,5\t\u22122\r\n1\t+30\r\n");
        form("spaces", "  t (ms)   y (m)\r  0   1,5\r500  -2\r1000 30\r");
        form("names with spaces", "lap time (ms) drop height (m)\n0 1.5\n500 -2\n1000 30");
        form("comma and space", "t, y\n0, 1.5\n0.5, -2\n1, 30");
        form("quoted", "\"t\",\"y, up\"\n\"0\",\"1,5\"\n\"0,5\",\"-2\"\n\"1\",\"30\"");
        form("broken header", "\"t\n(ms)\",y\n0,1.5\n500,-2\n1000,30");
        form("titles", "5\" disc, \"flat\nMass,35\n\nt,y\n0,1.5\n0.5,-2\n1,30\nMean,9.8\n");
        form("title alone", "Run 3\n0,1.5\n0.5,-2\n1,30");
        form("comments", "# a\nt (ms),y\n// b\n0,1.5\n\n,\n% c\n500,-2\n1000,30");
        form("header in a comment", "# rig 2\n# t (ms), y\n0 1.5\n500 -2\n1000 30");
        form("trailing separators", "t;y;\n0;1,5;\n0,5;-2\n1;30;;");
        form("declared", "sep=;\nt;y\n0;1.5\n0.5;-2\n1;30");
        form("units row", "t,y\nms,cm\n0,150\n500,-200\n1000,3000");
        form("capitals", "T: MS;Y (CM)\n0;150\n500;-200\n1000;3000");
        form("a unit for a name", "seconds,y\n0,1.5\n0.5,-2\n1,30");
        form("ruled", "t      y\nms     m\n--------\n0 1.5\n500 -2\n1000 30");
        form("remark under the header", "t (ms),y\nstart\n0,1.5\n500,-2\n1000,30");
        form("two headers", "t (ms),y (m)\nclock,gate A\n0,1.5\n500,-2\n1000,30");
        form("bare units", "time ms height cm\n0 150\n500 -200\n1000 3000");
        form("only units", "ms,cm\n0,150\n500,-200\n1000,3000");
        form("remarks", "t,y,note\n0,1.5,run 3 4\n0.5,-2\n1,30,\"a, b\"");
        form("error cells", "t,y\n0,1.5\n0.2,#DIV/0!\n0.3,Err:502\n0.5,-2\n1,30");
        form("times of day", "t,y\n23:59:59.5,1.5\n00:00:00,-2\n00:00:00.5,30");
        form("twelve hours", "11:59:59.5 AM,1.5\n12:00:00 PM,-2\n12:00:00.5 PM,30");
        form("stopwatch", "t;y\n00:00,0;1,5\n00:00,5;-2\n00:01,0;30");
        form("dates and zones", "2026-03-04T12:00:00Z,1.5\n2026-03-04T13:00:00.5+01:00,-2\n"
                                "2026-03-04 12:00:01,30");
        form("past midnight", "03/04/2026 23:59:59.5,1.5\n03/05/2026 00:00:00,-2\n"
                              "03/05/2026 00:00:00.5,30");
        form("since 1970", "t (ms),y\n1772625645000,1.5\n1772625645500,-2\n1772625646000,30");
        form("units in cells", "t,y\n0 ms,150cm\n500 ms,-2 m\n1 s,30 metres");
        form("units in words", "Time (Milliseconds),y (Centimetres)\n0,150\n500,-200\n1000,3000");
        form("a column of units", "t,y,Unit\n0,150,cm\n0.5,-2,m\n1,30,m");
        form("a unit among words", "time_ms_since_boot,y\n0,1.5\n500,-2\n1000,30");
        form("thousands", "t (ms);y (mm)\n0;1.500,0\n500;-2.000\n1 000;30.000");
        form("labels", "Ready\nmillis:0,y=1.5\nmillis:500,y=-2\nmillis: 1000, y = 30");
        form("gaps", "t,y\n0,1.5\n0.2,\n,7\n0.3,NaN\n0.5,-2\n1,30");
        form("logger", "MIN=0\t-1\t0\r\r\nMAX=9\t1\t1\r\r\nDEF=\"Zeit\" t / ms\t\"Weg\" s / "
                       "m\t\"U\" U / V\r\r\n"
                       "0\t1,5\t0\r\r\n500\t-2\t0\r\r\n1000\t30\t0\r\r\n");
    }

    void everyFormGivesTheSameCurve() {
        QFETCH(QString, text);
        QCOMPARE(curveIn(text).series, (Series{{0, 0.5, 1}, {1.5, -2, 30}}));
    }

    void unitsAreFoundInHeaders() {
        const auto spinUnder = [](const char* heading) {
            const QString text = QString("t;%1\n0;60\n1;30").arg(heading);
            return curveIn(text, {.dimension = Dimension::AngularSpeed}).series.y.front();
        };
        for (const char* heading :
             {"n (rpm)", "n [RPM]", "n / U/min", "n/(1/min)", "RPM", "n in rpm", "speed_rpm",
              "speedRpm", "RPM 1", "n\uff08rpm\uff09", "n/rpm", "Spin (rpm) Run 1", "n [min^-1]"}) {
            VERIFY_NEAR(spinUnder(heading), 2 * pi, 1e-12);
        }
        for (const char* heading : {"f (Hz)", "F (REV/S)", "f / rev/s", "f rev/s"}) {
            VERIFY_NEAR(spinUnder(heading), 120 * pi, 1e-12);
        }
        for (const char* heading : {"w", "omega_rad_s", "w/rad/s", "w_min", "h", "dx/dt"}) {
            QCOMPARE(spinUnder(heading), 60);
        }
        QCOMPARE(curveIn("time_ms,v m/s\n300,1\n400,2").series.x.front(), 0.3);
        QCOMPARE(curveIn("time_ms,v m/s\n300,1\n400,2").dimension, Dimension::Speed);
    }

    void whatIsLeftOutIsCounted() {
        const TableCurve curve = curveIn("Top\nt,U (V)\n0,1\n1,\n2,\n# bump\n3,4\nEnd");
        QCOMPARE(curve.dimension, Dimension::None);
        QCOMPARE(notesOf(curve),
                 "skipped 1 line above the table, at line 1: \"Top\"\n"
                 "skipped 1 line of comment among the rows, at line 6: \"# bump\"\n"
                 "skipped 1 line below the table, at line 8: \"End\"\n"
                 "column 2 (\"U\") is left as it is, since the unit \"V\" is not known\n"
                 "skipped 2 lines with a missing value, from line 4: \"1,\"");
    }

    void doubtIsAnError_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("place");
        QTest::addColumn<QString>("cause");
        const auto doubt = [](const char* text, const char* place, const char* cause) {
            QTest::newRow(QByteArray(text).toPercentEncoding(" ,;()")) << text << place << cause;
        };
        doubt("0\t1,234\n1\t1,100", "line 1, column 2", "ambiguous");
        doubt("0;1.234\n1;980", "line 1, column 2", "ambiguous");
        doubt("0,5;1.234\n1;980", "line 1, column 2", "ambiguous");
        doubt("0.5,\"1,234\"\n1,980", "line 1, column 2", "ambiguous");
        doubt("0;1.5\n1;2,5", "line 2, column 2", "another decimal mark");
        doubt("t,w\n0,5,12,3\n1,5,11,2", "line 1", "commas inside");
        doubt("spin (rpm)\n12,3\n11,2", "line 1", "commas inside");
        doubt("0,900\n1,1,000\n2,950", "line 2", "3 cells");
        doubt("0 1 2\n1 2\n2 3 4", "line 2", "2 cells");
        doubt("0 1 2 3\n1 2 3\n2 3 4\n3 4 5", "line 1", "4 cells");
        doubt("t,w,x\n0,1\n1,2,3\n2,3,4", "line 2", "2 cells");
        doubt("t,w\n0,1\nRun 2\n1,2", "line 3", "text in the middle");
        doubt("t,w\nlost,1\n1,2\n2,3", "line 2", "text in the middle");
        doubt("t,w\n0,1O\n1,2\n2,3", "line 2, column 2", "not a number");
        doubt("t,w\n0,1e999\n1,2", "line 2, column 2", "not a usable number");
        doubt("t,w\n12:01,1\n12:02,2", "column 1", "hours and minutes");
        doubt("t,w\n12:00:01,1\n12:00:0x,2", "line 3, column 1", "not a time");
        doubt("t,w\n1772625645000,1\n1772625646000,2", "column 1", "since 1970, probably in ms");
        doubt("t,w\n46085.5,1\n46085.6,2", "column 1", "spreadsheet's date");
        doubt("t,w\n0,9\n1,8\n2,7\n0,9\n1,8\n2,7", "line 5", "2 runs");
        doubt("t,\u03c9\n0,1\n1,2", "column 2", "degrees or radians");
        doubt("t,w \ufffd/s\n0,1\n1,2", "column 2", "encoding");
        doubt("0 s,1 rpm\n1 s,2 kg", "line 2, column 2", "a unit like rpm");
        doubt("t,w,top\n0,9,a\n0,5,b\n1,8,a\n1,4,b\n2,7,a\n2,3,b", "line 3", "2 runs");
        doubt("0\t1.072\n1\t987", "line 1, column 2", "ambiguous");
        doubt("Time unit: ms\nt,w\n0,1\n1,2", "column 1", "line 1");
        doubt("t:0,w:1\nw:2,t:1", "line 2", "other labels");
        doubt("t,w (kg)\n0,1\n1,2", "column 2", "wrong kind");
        doubt("t,w (1/s)\n0,1\n1,2", "column 2", "radians or turns");
        doubt("t (ticks),w\n0,1\n1,2", "column 1", "unknown unit");
        QTest::newRow("long line") << QString(1'000'001, 'x') << "line 1" << "megabyte";
        QTest::newRow("wide") << QString("1,").repeated(20'001) << "line 1" << "columns";
        doubt("words\nonly", "line 2", "not a row");
        doubt("\n", "", "no rows");
    }

    void doubtIsAnError() {
        QFETCH(QString, text);
        QFETCH(QString, place);
        QFETCH(QString, cause);
        const QString error =
            test::inputErrorOf([&] { curveIn(text, {.dimension = Dimension::AngularSpeed}); });
        QVERIFY2(error.startsWith(place) && error.contains(cause), qPrintable(error));
    }

    void aChosenMarkSettlesIt() {
        const QString text = "0;1,234\n1;12,000";
        QCOMPARE(curveIn(text, {.decimalMark = DecimalMark::Comma}).series.y.front(), 1.234);
        QCOMPARE(curveIn(text, {.decimalMark = DecimalMark::Point}).series.y.front(), 1234);
        QCOMPARE(curveIn("0;-1.234,5\n1;2", {.decimalMark = DecimalMark::Comma}).series.y.front(),
                 -1234.5);
        QCOMPARE(curveIn("0,5;1,234\n1;2").series.y.front(), 1.234);
    }

    void columnsAreFoundByNameOrNumber() {
        const DataTable table("t (s),x (m),x (cm),spin\n0,1,2,3");
        QCOMPARE(table.findColumn("t"), 0);
        QCOMPARE(table.findColumn("x (cm)"), 2);
        QCOMPARE(table.findColumn("4"), 3);
        const auto refusal = [&](const char* name) {
            return test::inputErrorOf([&] { table.findColumn(name); });
        };
        QVERIFY(refusal("x").startsWith("columns 2 and 3 are both"));
        QVERIFY(refusal("Spin").endsWith("did you mean \"spin\"?"));
        QVERIFY(refusal("0").startsWith("there is no column"));
    }

    void columnsAreChosenByNameAndUnit_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("outcome");
        const auto table = [](const char* text, const char* outcome) {
            QTest::newRow(QByteArray(text).toPercentEncoding(" ,;()")) << text << outcome;
        };
        table("0,9,5\n1,8,5", "1 2");
        table("n (rpm),Time (s)\n9,0\n8,1", "2 1");
        table(",t,x (m),w\n0,0,1,9\n1,1,1,8", "2 4");
        table("No.,Date,Time,Period (s),rpm\n1,2026-03-04,12:00:00,1,9\n2,2026-03-04,12:00:01,1,8",
              "3 5");
        table("12:00:00.1 -> 9\n12:00:00.2 -> 8", "1 3");
        table("rpm: 9 t: 0 ms\nrpm: 8 t: 5 ms", "4 2");
        table("Length,3,,0,9\n,,,1,8\n,,,2,7", "4 5");
        table("t,x (rad/s),y (rad/s)\n0,1,9\n1,1,8", "2 (\"x (rad/s)\"), 3");
        table("t,a,b\n0,1,9\n1,1,8", "choose one");
        table("No.,t\n1,0\n2,1", "no column seems to hold values");
        table("t,omega,error (rad/s)\n0,9,1\n1,8,1", "1 2");
        table("\"t\" \"rpm\"\n1 0 9\n2 1 8", "choose one");
        table("Frame,rpm\n0,9\n1,8", "only counts the rows");
        table("a,b\n9,1\n8,2", "not seem to be a time");
    }

    void columnsAreChosenByNameAndUnit() {
        QFETCH(QString, text);
        QFETCH(QString, outcome);
        QString found;
        const QString error = test::inputErrorOf([&] {
            const DataTable table(text.toStdString());
            const std::size_t time = findTimeColumn(table, {});
            const std::size_t value = findValueColumn(table, time, Dimension::AngularSpeed);
            found = QString("%1 %2").arg(time + 1).arg(value + 1);
        });
        QVERIFY2(found.isEmpty() ? error.contains(outcome) : found == outcome,
                 qPrintable(found + error));
    }

    void eachRunHasItsOwnTime() {
        const DataTable beside("t (s) 1,w 1,t (s) 2,w 2\n0,9,0,7\n1,8,2,6");
        QCOMPARE(findTimeColumn(beside, 1), 0);
        QCOMPARE(findTimeColumn(beside, 3), 2);
        QCOMPARE(findTimeColumn(DataTable("t1 (s),t2 (s),w1,w2\n0,0,9,7\n1,2,8,6"), 2), 0);
        QCOMPARE(findTimeColumn(DataTable("w A,time A,w B,time B\n9,0,7,0\n8,1,6,2"), 2), 3);
        QVERIFY_THROWS_EXCEPTION(InputError,
                                 findTimeColumn(DataTable("Hour,Minute,w\n1,0,9\n1,1,8"), 2));
        const QString stacked = "0,9\n1,8\n2,7\n0,6\n1,5\n2,4";
        QCOMPARE(curveIn(stacked, {.run = 2}).series, (Series{{0, 1, 2}, {6, 5, 4}}));
        QCOMPARE(curveIn(stacked, {.run = allRuns}).series.size(), 6);
        QCOMPARE(curveIn("2,7\n0,9\n3,6\n1,8").runs, 1);
    }

    void ourOwnFilesReadBackExactly() {
        std::ostringstream text;
        CsvWriter csv(text);
        csv.heading("time", "s");
        csv.heading("=1+1, \"a\".spin", "rad/s");
        csv.endRow();
        const Series written{{1e-7, 0.1 + 0.2}, {-pi, 1.234}};
        for (std::size_t i = 0; i < written.size(); ++i) {
            csv.number(written.x[i]);
            csv.number(written.y[i]);
            csv.endRow();
        }
        const DataTable table(text.str());
        QCOMPARE(table.findColumn("=1+1, \"a\".spin"), 1);
        QCOMPARE(readCurve(table, {}).series, written);
    }

    void aSpoiltTableIsReadOrRefused() {
        constexpr std::string_view letters = "01,;.\t \"\n\r#e-([/)]x";
        std::mt19937 random(1);
        int read = 0;
        for (int trial = 0; trial < 3000; ++trial) {
            std::string text = "Top\nt (s);w\n0;1,5\n0,5;2\n1;3\n";
            for (int slip = 0; slip < 1 + trial % 8; ++slip) {
                const char letter = letters[random() % letters.size()];
                text[random() % text.size()] = letter;
            }
            Series series;
            test::inputErrorOf([&] { series = readCurve(DataTable(text), {}).series; });
            QVERIFY(std::ranges::all_of(series.y, [](double y) { return std::isfinite(y); }));
            read += series.empty() ? 0 : 1;
        }
        QVERIFY(read > 100);
    }

    void aUnitIsNeverHalfRead() {
        for (const char* heading : {"speed_krpm", "RPM x1000", "kRPM", "Speed rot/min"}) {
            const QString text = QString("t;%1\n0;60\n1;30").arg(heading);
            QVERIFY_THROWS_EXCEPTION(InputError,
                                     curveIn(text, {.dimension = Dimension::AngularSpeed}));
        }
        QCOMPARE(curveIn("t;Speed km/hr\n0;36\n1;30").series.y.front(), 10.0);
        QCOMPARE(curveIn("t;v_mm/sec\n0;60\n1;30").series.y.front(), 0.06);
        const TableCurve unknown = curveIn("t;Flow pints/hr\n0;60\n1;30");
        QCOMPARE(unknown.series.y.front(), 60);
        QVERIFY(notesOf(unknown).contains("left as it is"));
        QCOMPARE(curveIn("Run time/min,v\n2,1\n3,2").series.x.front(), 120);
        QCOMPARE(curveIn("timestamp_ns,v\n300000000,1\n400000000,2").series.x.front(), 0.3);
        QCOMPARE(curveIn("ts_ms,v\n300,1\n400,2").series.x.front(), 0.3);
        QVERIFY(notesOf(curveIn("t,acc (g)\n0,1\n1,2")).contains("read in grams"));
    }
};

POLHODE_TEST(DataTableTest);

} // namespace polhode

#include "data_table_test.moc"
