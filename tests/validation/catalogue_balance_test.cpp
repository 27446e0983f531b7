#include "physics/io/catalogue_file.h"
#include "tests/support/duels.h"
#include "tests/support/test.h"

namespace polhode {

/// What is quick to check. `polhode-balance` plays the round robin.
class CatalogueBalanceTest : public QObject {
    Q_OBJECT

    const Catalogue catalogue_ =
        readCatalogueFile(QFINDTESTDATA("../../resources/catalogues/parts.json").toStdString());

private Q_SLOTS:
    void topsHaveRealMassesAndSizes() {
        for (const CatalogueEntry& entry : catalogue_.tops) {
            const long grams = std::lround(1e3 * massProperties(entry.top).mass);
            const long across = std::lround(2e3 * entry.top.layer.part.radius);
            QVERIFY2(grams >= 33 && grams <= 50, entry.name.c_str());
            QVERIFY2(across >= 45 && across <= 52, entry.name.c_str());
        }
    }

    void soloTimesSpanTheRealRange() {
        std::vector<double> times(catalogue_.tops.size());
        std::ranges::transform(catalogue_.tops, times.begin(), test::soloTime);
        VERIFY_NEAR(std::ranges::min(times), 20, 5);
        VERIFY_NEAR(std::ranges::max(times), 180, 20);
    }
};

POLHODE_TEST(CatalogueBalanceTest);

} // namespace polhode

#include "catalogue_balance_test.moc"
