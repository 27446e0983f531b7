#include "physics/geometry/mesh_data.h"
#include "physics/io/catalogue_file.h"
#include "physics/io/file_bytes.h"
#include "physics/io/json_text.h"
#include "tests/support/input_error.h"
#include "tests/support/test.h"

#include <QTemporaryDir>

namespace polhode {

class CatalogueFileTest : public QObject {
    Q_OBJECT

    static Catalogue versionOne() {
        return readCatalogueFile(
            QFINDTESTDATA("../../compatibility/version_1/library.json").toStdString());
    }

private Q_SLOTS:
    void readsVersionOne() {
        const Catalogue library = versionOne();
        const Layer& sickle = library.find(Shelf::Layers, "Sickle")->top.layer;
        QVERIFY((sickle.part == TopPart{"Sickle", 0.0235, 0.0245, 0.01, {}}));
        QCOMPARE(sickle.blades, 4);
        QCOMPARE(*library.discs.at(0).top.disc.part.inertia, 5e-6);
        QVERIFY(library.find(Shelf::Drivers, "Würfel")->top.driver.tip == Tip::Flat);
        const Top& top = library.tops.at(0).top;
        QVERIFY(top.layer == sickle && top.disc.part.label == "Old ring");
        QVERIFY((top.appearance.color == Color{0xd5, 0x5e, 0}));
    }

    void readsVersionTwo() {
        const Catalogue library = readCatalogueFile(
            QFINDTESTDATA("../../compatibility/version_2/library.json").toStdString());
        const TopPart& drawn = library.find(Shelf::Layers, "Drawn")->top.layer.part;
        QVERIFY((drawn.shape == Shape(Bladed{5, 0.024, 0.003, 0.008, 0.004, {{0, 0}, {0.7, 1}}})));
        QCOMPARE(drawn.weights.at(0).mass, 0.002);
        const TopPart& printed = library.find(Shelf::Discs, "Printed")->top.disc.part;
        QCOMPARE(std::get<Mesh>(*printed.shape).data->fault, "");
        QCOMPARE(*library.find(Shelf::Drivers, "Soft")->top.driver.modulus, 5e6);
        QVERIFY(library.tops.at(0).top.layer.part == drawn);
        // This process has the model in memory by now, so only the text shows that it is kept.
        QCOMPARE(parseJson(formatCatalogue(library)).at("packed").size(), 1);
    }

    void writesWhatItReads() {
        QVERIFY(parseCatalogue(formatCatalogue(versionOne())) == versionOne());
        QVERIFY(parseCatalogue(formatCatalogue({})) == Catalogue());
    }

    void aDrawnPartJoinsALibraryOfVersionOne() {
        Catalogue library = versionOne();
        Top top;
        top.layer.part.shape = Bladed{5, 0.024, 0.003, 0.008, 0.004, {{0, 0}, {0.7, 1}}};
        top.layer.part.weights = {{0.002, 0.015, 1, 0.004}};
        library.put(Shelf::Layers, "Drawn", "", top);
        Catalogue reread = parseCatalogue(formatCatalogue(library));
        QVERIFY(reread == library);
        reread.remove(Shelf::Layers, "Drawn");
        QVERIFY(reread == versionOne());
    }

    void aTopOutlivesItsParts() {
        Catalogue library = versionOne();
        library.remove(Shelf::Layers, "Sickle");
        QVERIFY(parseCatalogue(formatCatalogue(library)).tops == versionOne().tops);
    }

    void theBuiltInCatalogueIsStockedAndDescribed() {
        const Catalogue stock = readCatalogueFile(
            QFINDTESTDATA("../../../resources/catalogues/parts.json").toStdString());
        QVERIFY(stock.layers.size() >= 5 && stock.discs.size() >= 5);
        QVERIFY(stock.drivers.size() >= 6 && stock.tops.size() >= 3);
        for (const Shelf shelf : allShelves) {
            for (const CatalogueEntry& entry : stock.on(shelf)) {
                QVERIFY2(!entry.description.empty(), entry.name.c_str());
            }
        }
    }

    void namesThePlaceAndTheCause_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* text, const char* message) {
            QTest::newRow(text) << QString(text).replace('\'', '"') << message;
        };
        row("{'version': 3, 'launchers': []}", "a newer Polhode is needed");
        row("{'layers': [", "line 1");
        row("[]", "expected parts and tops");
        row("{'tops': 3}", "tops: expected a list");
        row("{'tops': [3]}", "tops[0]: expected an object");
        row("{'discs': [{}]}", "discs[0].name: missing");
        row("{'discs': [{'name': ''}]}", "discs[0].name: a name cannot be empty");
        row("{'discs': [{'name': 'a'}, {'name': 'a'}]}", "discs[1].name: another disc");
        row("{'discs': [{'name': 'a', 'disc': {'mass': 0}}]}", "discs[0].disc.mass: must be above");
        row("{'discs': [{'name': 'a', 'layer': {}}]}", "discs[0].layer: ");
        row("{'drivers': [{'name': 'a', 'driver': {'tip_radius': 1}}]}",
            "drivers[0].driver.tip_radius: the tip cannot be wider");
        row("{'discs': [{'name': 'Ring'}], 'tops': [{'name': 'a', 'disc': 'Rings'}]}",
            R"(tops[0].disc: no disc in this file is named "Rings"; did you mean "Ring"?)");
    }

    void namesThePlaceAndTheCause() {
        QFETCH(const QString, text);
        QFETCH(const QString, message);
        const QString error = test::inputErrorOf([&] { parseCatalogue(text.toStdString()); });
        QVERIFY2(error.contains(message), qPrintable(error));
    }

    void neverWritesWhatItCouldNotRead() {
        const QTemporaryDir folder;
        const std::string file = folder.filePath("library.json").toStdString();
        Catalogue library = versionOne();
        writeCatalogueFile(library, file);
        library.put(Shelf::Discs, "", "", {});
        QVERIFY_THROWS_EXCEPTION(InputError, writeCatalogueFile(library, file));
        QVERIFY(readCatalogueFile(file) == versionOne());
    }
};

POLHODE_TEST(CatalogueFileTest);

} // namespace polhode

#include "catalogue_file_test.moc"
