#include "tests/support/input_error.h"
#include "tests/support/test.h"
#include "ui/video_files/movie_writer.h"
#include "ui/video_files/video_reader.h"

#include <QDir>
#include <QProcess>
#include <QTemporaryDir>

namespace polhode::test {

class VideoFilesTest : public QObject {
    Q_OBJECT

    using Bytes = std::vector<std::uint8_t>;
    static constexpr int wide = 65;
    static constexpr int high = 49;

    QTemporaryDir folder_;

    std::string path(const QString& name) const { return folder_.filePath(name).toStdString(); }

    /// Red in its top left corner, and elsewhere a grey that tells its number.
    static Bytes numbered(int number) {
        Bytes pixels;
        for (int i = 0; i < wide * high; ++i) {
            const auto grey = static_cast<std::uint8_t>(20 + 5 * number);
            const bool corner = i % wide < 16 && i / wide < 16;
            const Bytes pixel = corner ? Bytes{200, 30, 60, 0} : Bytes{grey, grey, grey, 0};
            pixels.insert(pixels.end(), pixel.begin(), pixel.end());
        }
        return pixels;
    }

    void film(const QString& name, int frames, double rate) const {
        MovieWriter writer(path(name), {wide, high, rate});
        for (int k = 0; k < frames; ++k) {
            writer.add(numbered(k).data(), std::ptrdiff_t{4} * wide);
        }
        writer.finish();
    }

    static int numberOf(const VideoFrame& frame) {
        float grey = 0;
        frame.sample(ColourPlane::Luma, {20, 20, 1, 1, 8}, &grey);
        return static_cast<int>(std::lround((grey - 20) / 5));
    }

    static Bytes rgbAt(const VideoFrame& frame, int x, int y) {
        const std::ptrdiff_t line = std::ptrdiff_t{4} * frame.width();
        Bytes pixels(line * frame.height());
        frame.toRgbx(pixels.data(), line, frame.width(), frame.height());
        const auto first = pixels.begin() + y * line + std::ptrdiff_t{4} * x;
        return {first, first + 3};
    }

    QString tool(const QString& program, const QString& arguments) const {
        QProcess process;
        process.setWorkingDirectory(folder_.path());
        process.start(program, ("-v error " + arguments).split(' '));
        process.waitForFinished(-1);
        return (process.readAllStandardOutput() + process.readAllStandardError()).trimmed();
    }

    QByteArray bytesOf(const QString& name) const {
        QFile file(folder_.filePath(name));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    void write(const QString& name, const QByteArray& bytes) const {
        QFile file(folder_.filePath(name));
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write(bytes);
    }

private Q_SLOTS:
    void initTestCase() { film("plain.mp4", 40, 30); }

    void aMovieHasEveryFrameAtItsTime_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("frames");
        QTest::addColumn<double>("rate");
        QTest::newRow("mp4") << "a.mp4" << 31 << 30.0;
        QTest::newRow("one frame") << "b.MP4" << 1 << 29.97;
        QTest::newRow("fast") << "c.mp4" << 37 << 5000.0;
        QTest::newRow("gif") << "a.gif" << 31 << 30.0;
        QTest::newRow("gif of one frame") << "b.GIF" << 1 << 0.5;
    }

    void aMovieHasEveryFrameAtItsTime() {
        QFETCH(QString, name);
        QFETCH(int, frames);
        QFETCH(double, rate);
        film(name, frames, rate);
        const bool gif = name.endsWith("gif", Qt::CaseInsensitive);
        VideoReader reader(path(name));
        QCOMPARE(reader.frameCount(), frames);
        QCOMPARE(reader.width(), gif ? wide : wide + 1);
        for (int k = 0; k < frames; ++k) {
            QCOMPARE(numberOf(reader.frame(k)), k);
            VERIFY_NEAR(reader.times()[k], k / rate, gif ? 0.005 : 1e-12);
        }
        const Bytes red = rgbAt(reader.frame(0), 6, 6);
        QVERIFY(std::abs(red[0] - 200) + std::abs(red[1] - 30) + std::abs(red[2] - 60) <= 6);
        const QStringList probed =
            tool("ffprobe",
                 "-count_frames -show_entries stream=duration,nb_read_frames -of csv=p=0 " + name)
                .split(',');
        VERIFY_NEAR(probed.value(0).toDouble(), frames / rate, gif ? 0.005 : 1e-6);
        QCOMPARE(probed.value(1).toInt(), frames);
    }

    void anUnfinishedMovieHarmsNothing() {
        write("old.mp4", "old");
        const QDir folder(folder_.path());
        const QStringList before = folder.entryList(QDir::Files | QDir::Hidden);
        for (const char* name : {"old.mp4", "new.gif"}) {
            MovieWriter(path(name), {wide, high, 30})
                .add(numbered(0).data(), std::ptrdiff_t{4} * wide);
        }
        QVERIFY(inputErrorOf([&] { film("old.mp4", 0, 30); }).contains("at least one frame"));
        QVERIFY(inputErrorOf([&] { film("x.avi", 1, 30); }).contains("x.avi: a movie's name"));
        QVERIFY(inputErrorOf([&] { film("x.gif", 1, 60); }).contains("50 frames a second"));
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, film("nowhere/x.mp4", 1, 30));
        QCOMPARE(QDir(folder_.path()).entryList(QDir::Files | QDir::Hidden), before);
        QCOMPARE(bytesOf("old.mp4"), "old");
    }

    void framesAreFoundInAnyOrder_data() {
        QTest::addColumn<QString>("making");
        QTest::addColumn<int>("first");
        QTest::newRow("short groups") << "-i plain.mp4 -g 7 -bf 3 g.mp4" << 0;
        QTest::newRow("edit list") << "-ss 0.3 -i plain.mp4 -c copy e.mp4" << 9;
        QTest::newRow("HEVC, 10 bits")
            << "-i plain.mp4 -c:v libx265 -x265-params log-level=none:keyint=9 -pix_fmt "
               "yuv420p10le -tag:v hvc1 h.mov"
            << 0;
        QTest::newRow("open groups")
            << "-i plain.mp4 -bf 3 -x264-params open-gop=1:keyint=8:b-adapt=0 o.mp4" << 0;
        QTest::newRow("Matroska") << "-i plain.mp4 -g 7 m.mkv" << 0;
        QTest::newRow("AVI") << "-i plain.mp4 -c:v libx264 -g 7 a.avi" << 0;
        QTest::newRow("Motion JPEG") << "-i plain.mp4 -c:v mjpeg -q:v 1 j.avi" << 0;
    }

    void framesAreFoundInAnyOrder() {
        QFETCH(QString, making);
        QFETCH(int, first);
        QCOMPARE(tool("ffmpeg", making), "");
        const VideoReader opened(path(making.section(' ', -1)));
        VideoReader reader(opened);
        QCOMPARE(reader.frameCount(), 40 - first);
        for (int i = 0; i < 2 * reader.frameCount(); ++i) {
            const int k = (i < reader.frameCount() ? i * 17 : i) % reader.frameCount();
            QCOMPARE(numberOf(reader.frame(k)), k + first);
        }
    }

    void aVariableRateKeepsItsTimes() {
        QCOMPARE(
            tool("ffmpeg", "-i plain.mp4 -vf select=lt(n\\,5)+not(mod(n\\,4)) -fps_mode vfr v.mp4"),
            "");
        VideoReader reader(path("v.mp4"));
        QVERIFY(reader.frameCount() > 10);
        for (int k = 0; k < reader.frameCount(); ++k) {
            VERIFY_NEAR(reader.times()[k], numberOf(reader.frame(k)) / 30.0, 1e-9);
        }
    }

    void aTagTurnsThePictureAsAPlayerDoes() {
        for (const int degrees : {90, 180, 270}) {
            // FFmpeg 6 replaced the second way to write the tag by the first.
            const QString now = "-y -display_rotation %1 -i plain.mp4 -c copy t.mp4";
            const QString once = "-y -i plain.mp4 -c copy -metadata:s:v rotate=%1 t.mp4";
            QVERIFY(tool("ffmpeg", now.arg(degrees)).isEmpty() ||
                    tool("ffmpeg", once.arg(degrees)).isEmpty());
            QCOMPARE(tool("ffmpeg", "-y -i t.mp4 -frames:v 1 upright.mp4"), "");
            const VideoFrame tagged = VideoReader(path("t.mp4")).frame(0);
            const VideoFrame upright = VideoReader(path("upright.mp4")).frame(0);
            QCOMPARE(tagged.width(), upright.width());
            QVERIFY(rgbAt(tagged, 5, 5)[0] < 100);
            for (int corner = 0; corner < 4; ++corner) {
                const int x = corner % 2 == 0 ? 5 : tagged.width() - 6;
                const int y = corner / 2 == 0 ? 5 : tagged.height() - 6;
                const bool red = rgbAt(upright, x, y)[0] > 100;
                QCOMPARE(rgbAt(tagged, x, y)[0] > 100, red);
                float chroma = 0;
                tagged.sample(ColourPlane::RedChroma, {x, y, 1, 1, 1}, &chroma);
                QCOMPARE(chroma > 160, red);
            }
        }
    }

    void whatIsNoVideoIsRefused() {
        QCOMPARE(tool("ffmpeg", "-i plain.mp4 -c copy -movflags faststart front.mp4"), "");
        write("empty.mp4", "");
        write("text.mp4", "time,spin\n0,1\n");
        write("list.mp4", "ffconcat version 1.0\nfile plain.mp4\n");
        write("list.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nplain.mp4\n");
        write("half.mp4", bytesOf("plain.mp4").left(900));
        write("front.mp4", bytesOf("front.mp4").chopped(100));
        for (const auto& [name, cause] : {std::pair{"empty.mp4", "is empty"},
                                          {"text.mp4", "not an MP4"},
                                          {"list.mp4", "not an MP4"},
                                          {"list.m3u8", "not an MP4"},
                                          {"half.mp4", "cut short"},
                                          {"front.mp4", "cut short"},
                                          {"absent.mp4", "No such file"},
                                          {".", "not a file"}}) {
            const std::string file = path(name);
            const QString error = inputErrorOf([&] { const VideoReader reader(file); });
            QVERIFY2(error.startsWith(file.c_str()) && error.contains(cause), qPrintable(error));
        }
        QVERIFY(inputErrorOf([&] {
                    const VideoReader reader("file://" + path("plain.mp4"));
                }).contains("not a URL"));
    }
};

POLHODE_TEST(VideoFilesTest);

} // namespace polhode::test

#include "video_files_test.moc"
