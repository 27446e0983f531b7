#include "tests/support/workspace.h"

#include <zip.h>

namespace polhode {

class FilesTest : public QObject, test::Workspace {
    Q_OBJECT

    void writeZip(const QString& name, const QMap<QByteArray, QByteArray>& files) const {
        zip_t* archive = zip_open(qPrintable(folder.filePath(name)), ZIP_CREATE, nullptr);
        for (const auto& [path, bytes] : files.asKeyValueRange()) {
            zip_file_add(archive, path.constData(),
                         zip_source_buffer(archive, bytes.constData(), bytes.size(), 0), 0);
        }
        QCOMPARE(zip_close(archive), 0);
    }

    /// Of a line through the table, or else the error.
    QString slopeIn(const QStringList& arguments) const {
        const test::Outcome fit = cli(QStringList{"fit", "--model", "line"} + arguments);
        const QJsonValue slope = fit.json().value("parameters")["slope"]["value"];
        return fit.status == 0 ? QString::number(slope.toDouble()) : fit.err;
    }

private Q_SLOTS:
    void initTestCase() {
        write("wedge.obj",
              "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
        write("a.polhode", R"({"$schema": "polhode.schema.json", "bodies": [
            {"name": "b", "shape": {"type": "mesh", "file": "wedge.obj"}, "rigidbody": {}}]})");
        write("a.csv", "No.,x (cm),t (ms)\n1,0,0\n2,-5,100\n3,-20,200\n4,-45,300\n");
        QVERIFY(QFile::link("a.polhode", folder.filePath("link")));
    }

    void aFitSaysWhatItRead() {
        const QJsonValue columns = cli({"fit", "a.csv", "--model", "line"}).json().value("columns");
        QCOMPARE(columns["time"], QJsonObject({{"number", 3}, {"name", "t (ms)"}, {"unit", "ms"}}));
        QCOMPARE(columns["value"]["unit"], "cm");
    }

    void anXlsxGivesItsTimesAndItsSheets() {
        QByteArray rows =
            R"(<row><c t="s"><v>0</v></c><c t="inlineStr"><is><t>x (cm)</t></is></c></row>)";
        for (int i = 0; i < 4; ++i) {
            rows += QString(R"(<row><c s="1"><v>%1</v></c><c><f>2*A1</f><v>%2</v></c></row>)")
                        .arg(46085.5 + i / 86400.0, 0, 'f', 11)
                        .arg(50 * i)
                        .toUtf8();
        }
        const QByteArray sheet = "<worksheet><sheetData>" + rows + "</sheetData></worksheet>";
        writeZip(
            "book.xlsx",
            {{"xl/workbook.xml",
              R"(<workbook><sheet name="One" id="a"/><sheet name="Two" id="b"/></workbook>)"},
             {"xl/_rels/workbook.xml.rels", R"(<Relationships>
                      <Relationship Id="a" Target="1.xml"/><Relationship Id="b" Target="/xl/2.xml"/>
                      <Relationship Type="/styles" Target="styles.xml"/>
                      <Relationship Type="/sharedStrings" Target="strings.xml"/></Relationships>)"},
             {"xl/styles.xml",
              R"(<styleSheet><numFmt numFmtId="164" formatCode='0" km"'/>
                      <cellXfs><xf/><xf numFmtId="22"/><xf numFmtId="164"/></cellXfs></styleSheet>)"},
             {"xl/strings.xml", "<sst><si><r><t>Ti</t></r><r><t>me</t></r></si></sst>"},
             {"xl/1.xml", sheet},
             {"xl/2.xml", QByteArray(sheet).replace(" (cm)", "").replace("<c>", R"(<c s="2">)")}});
        QVERIFY(slopeIn({"book.xlsx"}).contains(R"(--sheet one of its tables: "One", "Two")"));
        QCOMPARE(slopeIn({"book.xlsx", "--sheet", "One"}), "0.5");
        QCOMPARE(slopeIn({"book.xlsx", "--sheet", "Two"}), "50000");
    }

    void anOdsGivesItsValuesAndNotTheirLooks() {
        QByteArray rows = R"(<table-row number-rows-repeated="2"><table-cell/></table-row>)";
        for (int i = 0; i < 4; ++i) {
            rows += QString(R"(<table-row><table-cell number-columns-repeated="2"/>
                <table-cell time-value="PT00H00M0%1.5S"/><table-cell value="%2"><p>0</p></table-cell>
                <table-cell number-columns-repeated="16000"/></table-row>)")
                        .arg(i)
                        .arg(0.25 * i)
                        .toUtf8();
        }
        writeZip("book.ods", {{"content.xml", R"(<a><table name="Notes"/><table name="Data">)" +
                                                  rows + "</table></a>"}});
        QCOMPARE(slopeIn({"book.ods"}), "0.25");
        write("cut.ods", read("book.ods").left(50).toUtf8());
        QVERIFY(slopeIn({"cut.ods"}).contains("cut.ods: it is cut short"));
    }

    void a3mfIsBuiltFromItsParts() {
        const auto massWith = [this](const QByteArray& component) {
            QFile::remove(folder.filePath("a.3mf"));
            writeZip(
                "a.3mf",
                {{"_rels/.rels", "<Relationships/>"},
                 {"3D/3dmodel.model",
                  R"(<model unit="centimeter"><resources><object id="2"><components>
                          <component p:path="/3D/part.model" objectid="1"/>)" +
                      component +
                      R"(</components></object></resources><build><item objectid="2"/></build></model>)"},
                 {"3D/part.model", R"(<model><resources><object id="1"><mesh><vertices>
                          <vertex x="0" y="0" z="0"/><vertex x="10" y="0" z="0"/><vertex x="0" y="10" z="0"/>
                          <vertex x="0" y="0" z="60"/></vertices><triangles><triangle v1="0" v2="2" v3="1"/>
                          <triangle v1="0" v2="1" v3="3"/><triangle v1="0" v2="3" v3="2"/>
                          <triangle v1="1" v2="2" v3="3"/></triangles></mesh></object></resources></model>)"}});
            return cli({"run", "a.polhode", "--duration", "0", "--channels", "b.momentum.x",
                        "--set", "b.shape.file=a.3mf", "--set", "b.rigidbody.velocity.x=1"});
        };
        VERIFY_NEAR(massWith(R"(<component p:path="/3D/part.model" objectid="1"
                                 transform="-2 0 0 0 1 0 0 0 1 -5 0 0"/>)")
                        .lastCell(),
                    3, 1e-9);
        QVERIFY(massWith(R"(<component objectid="2"/>)").err.contains("contains itself"));
        QVERIFY(massWith(R"(<component objectid="9"/>)").err.contains("9 is missing"));
    }

    void noInputIsReplaced() {
        const QStringList calibrate{"calibrate",    "a.polhode", "a.csv",          "--channel",
                                    "b.position.z", "--vary",    "world.gravity.z"};
        const QString before = read("a.polhode") + read("a.csv") + read("wedge.obj");
        for (const QStringList& command : {QStringList{"run", "a.polhode", "-o", "link"},
                                           QStringList{"run", "link", "-o", "wedge.obj"},
                                           QStringList{"fit", "a.csv", "-o", "./a.csv"},
                                           calibrate + QStringList{"--save", "a.csv"},
                                           calibrate + QStringList{"-o", "a.polhode"},
                                           calibrate + QStringList{"-o", "x", "--save", "x"}}) {
            QVERIFY2(cli(command).status == 2, qPrintable(command.join(' ')));
        }
        QCOMPARE(read("a.polhode") + read("a.csv") + read("wedge.obj"), before);
        QCOMPARE(cli(calibrate + QStringList{"--save", "a.polhode"}).status, 0);
        QVERIFY(read("a.polhode").contains("gravity"));
    }

    void anOpenFileIsAddedTo() {
        launch("sh", {"-c", R"({ echo a; "$0" check link -o /dev/stdout; echo b; } > log;
                               "$0" check link -o /dev/fd/3 3>> log)",
                      POLHODE_CLI});
        QCOMPARE(read("log"), "a\nlink: ok\nb\nlink: ok\n");
    }

    void anInterruptionLeavesNothingBehind() {
        const auto hidden = [this] {
            return QDir(folder.path()).entryList({".polhode*"}, QDir::Hidden | QDir::Files);
        };
        QProcess run;
        run.start(POLHODE_CLI,
                  {"run", "example:flag", "--duration", "1e6", "-o", folder.filePath("out")});
        QVERIFY(QTest::qWaitFor([&] { return !hidden().empty(); }));
        run.terminate();
        QVERIFY(run.waitForFinished());
        QVERIFY(hidden().empty() && !QFile::exists(folder.filePath("out")));
    }

    void aPackedSceneNeedsNoOtherFile() {
        QVERIFY(QDir(folder.path()).mkpath("away/maps"));
        write("away/oak.obj", "mtllib oak.mtl\nusemtl oak\n" + read("wedge.obj").toUtf8());
        write("away/oak.mtl",
              "newmtl oak\nmap_Kd " + folder.filePath("away/maps/oak.png").toUtf8());
        write("away/maps/oak.png", QByteArray("\0\1\xff=", 4));
        write("away/a.polhode",
              R"({"experiment": {"later": [1]}, "bodies": [{"name": "b", "rigidbody": {},
            "shape": {"type": "mesh", "file": "oak.obj"}, "appearance": {"texture": "maps/oak.png"}}]})");
        const QString motion = cli({"run", "away/a.polhode", "--duration", "0.1"}).out;
        QCOMPARE(cli({"pack", "away/a.polhode", "-o", "one.polhode"}).status, 0);
        QVERIFY(QDir(folder.filePath("away")).removeRecursively());
        const test::Outcome packed = cli({"run", "one.polhode", "--duration", "0.1"});
        QCOMPARE(packed.err, "");
        QCOMPARE(packed.out, motion);
        QCOMPARE(cli({"pack", "one.polhode"}).out, read("one.polhode"));
        QVERIFY(read("one.polhode").contains(R"("later":[1])") &&
                read("one.polhode").contains("AAH/PQ=="));
    }

    void aMissingModelCanBeSet() {
        write("lost.polhode", read("a.polhode").replace("wedge", "gone").toUtf8());
        QVERIFY(cli({"check", "lost.polhode"}).err.contains("b.shape.file"));
        QCOMPARE(cli({"check", "lost.polhode", "--set", "b.shape.file=wedge.obj"}).status, 0);
    }
};

POLHODE_TEST(FilesTest);

} // namespace polhode

#include "files_test.moc"
