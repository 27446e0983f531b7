#include "physics/io/table/clock.h"
#include "tests/support/test.h"

namespace polhode {

class ClockTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsDatesInEveryForm() {
        constexpr double fourthOfMarch2026 = 20516;
        for (const char* date :
             {"2026-03-04", "2026/3/4", "2026.03.04", "4.3.2026", "4. 3. 2026", "04-Mar-2026",
              "4-MARCH-2026", "04/03/2026", "4-3-2026", "4/3/26"}) {
            QVERIFY2(readClock(date, DateOrder::DayFirst)->day == fourthOfMarch2026, date);
        }
        QVERIFY(readClock("3/4/2026 1:00 PM", DateOrder::MonthFirst)->day == fourthOfMarch2026);
        QVERIFY(readClock("1/1/70", DateOrder::DayFirst)->day == 0);
    }

    void takesAZoneOffTheTime() {
        for (const char* time : {"2026-03-04T12:00:00Z", "2026-03-04 14:00:00+02",
                                 "2026-03-04T17:30:00+05:30", "2026-03-04 04:00:00 -0800"}) {
            QCOMPARE(readClock(time, DateOrder::DayFirst)->count, 12 * 3600.0);
        }
    }

    void refusesWhatIsNoClock() {
        for (const char* text : {"2026-02-30", "2026-13-01", "1-2-3", "4-Mrz-2026", "20261-03-04",
                                 "1e-5", "12:00:00+2", "12:00:00+02:75", "12:00:00 x"}) {
            QVERIFY2(!isClock(text), text);
        }
    }
};

POLHODE_TEST(ClockTest);

} // namespace polhode

#include "clock_test.moc"
