#include "physics/io/atomic_file.h"
#include "physics/io/csv_writer.h"
#include "tests/support/test.h"

#include <QDir>
#include <QTemporaryDir>
#include <unistd.h>

#include <sstream>

namespace polhode {

class OutputTest : public QObject {
    Q_OBJECT

    static void save(const QString& path, const char* text) {
        AtomicFile file(path.toStdString());
        file.stream() << text;
        file.commit();
    }
    static QByteArray contentsOf(const QString& path) {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? file.readAll() : "unreadable";
    }

private Q_SLOTS:
    void usersTextStaysTextInCsv() {
        std::ostringstream out;
        CsvWriter csv(out);
        csv.heading("=1+1.spin", "rad/s");
        csv.heading("-a,\"b\"", "");
        csv.endRow();
        csv.number(std::nan(""));
        csv.number(-0.1);
        csv.endRow();
        QCOMPARE(out.str(), "'=1+1.spin (rad/s),\"'-a,\"\"b\"\"\"\n,-0.1\n");
    }

    void anUnfinishedSaveLeavesTheOldFileAlone() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("a");
        save(path, "old");
        AtomicFile(path.toStdString()).stream() << "new" << std::flush;
        QCOMPARE(contentsOf(path), "old");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden), QStringList{"a"});
    }

    void aLinkToNoFileYetIsSavedThrough() {
        const QTemporaryDir folder;
        QVERIFY(QFile::link("real", folder.filePath("link")));
        save(folder.filePath("link"), "new");
        QCOMPARE(contentsOf(folder.filePath("real")), "new");
    }

    void savingKeepsTheGroup() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("a");
        save(path, "old");
        const gid_t other = getegid() + 1;
        if (chown(qPrintable(path), static_cast<uid_t>(-1), other) != 0) {
            QSKIP("This user may not give a file to another group.");
        }
        save(path, "new");
        QCOMPARE(QFileInfo(path).groupId(), other);
    }

    void savingKeepsLinksAndPermissions() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("a");
        save(path, "old");
        QVERIFY(QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner));
        const auto permissions = QFile::permissions(path);
        QVERIFY(QFile::link(path, folder.filePath("link")));
        save(folder.filePath("link"), "new");
        QCOMPARE(contentsOf(path), "new");
        QCOMPARE(QFile::permissions(path), permissions);
    }

    void aMissingFolderIsAnError() {
        const QTemporaryDir folder;
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, save(folder.filePath("no/a"), "x"));
    }
};

POLHODE_TEST(OutputTest);

} // namespace polhode

#include "output_test.moc"
