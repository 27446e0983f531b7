#include "physics/io/atomic_file.h"
#include "physics/io/file_bytes.h"
#include "tests/manual/reference.h"
#include "tests/support/test.h"

#include <QDir>
#include <QRegularExpression>

namespace polhode {

class ManualTest : public QObject {
    Q_OBJECT

    QDir docs_{QFINDTESTDATA("../../docs")};

    static QString textOf(const QString& file) {
        return QString::fromStdString(readFileBytes(file.toStdString()));
    }

    static QStringList anchorsOf(const QString& file) {
        QStringList anchors;
        for (const QString& line : textOf(file).split('\n')) {
            if (line.startsWith('#')) {
                anchors << line.toLower()
                               .remove(QRegularExpression(R"(^#+ |[^\w -])"))
                               .replace(' ', '-');
            }
        }
        return anchors;
    }

private Q_SLOTS:
    void theReferenceIsCurrent() {
        const std::string file = docs_.filePath("reference.md").toStdString();
        if (qEnvironmentVariableIsSet("POLHODE_REWRITE")) {
            AtomicFile page(file);
            page.stream() << test::referencePage();
            page.commit();
        }
        QVERIFY2(readFileBytes(file) == test::referencePage(),
                 "docs/reference.md is stale: run POLHODE_REWRITE=1 scripts/test -R manual");
    }

    void everyLinkLeadsSomewhere() {
        const QRegularExpression link(R"(\]\(([^)#]*)#?([^)]*)\))");
        for (const QString& name : docs_.entryList({"*.md"}) + QStringList{"../README.md"}) {
            const QFileInfo page(docs_.filePath(name));
            for (const auto& found : link.globalMatch(textOf(page.filePath()))) {
                const QString target = page.dir().filePath(
                    found.captured(1).isEmpty() ? page.fileName() : found.captured(1));
                QVERIFY2(QFileInfo::exists(target) &&
                             (found.captured(2).isEmpty() ||
                              anchorsOf(target).contains(found.captured(2))),
                         qPrintable(name + ": " + found.captured()));
            }
        }
    }
};

POLHODE_TEST(ManualTest);

} // namespace polhode

#include "manual_test.moc"
