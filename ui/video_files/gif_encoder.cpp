#include "ui/video_files/movie_encoder.h"

#include <fmt/format.h>

#include <cerrno>
#include <cmath>
#include <cstdio>
#include <utility>
#include <vector>

// One palette serves the whole movie, so nothing flickers and only what moves is stored. It is
// known only after the last frame, so until then the frames wait on disk.

namespace polhode {
namespace {

constexpr int gifTicksPerSecond = 100;

/// Pictures in a temporary file, each as runs of equal differences from the one before.
class PictureSpool {
public:
    explicit PictureSpool(const MovieFormat& format)
        : file_(std::tmpfile()), pixels_(static_cast<std::size_t>(format.width) * format.height) {
        checkFile(file_ != nullptr);
    }

    void add(const AVFrame& frame) {
        runs_.clear();
        auto pixel = pixels_.begin();
        for (std::ptrdiff_t y = 0; y < frame.height; ++y) {
            const auto* row =
                reinterpret_cast<const std::uint32_t*>(frame.data[0] + y * frame.linesize[0]);
            for (int x = 0; x < frame.width; ++x) {
                const std::uint32_t change = std::exchange(*pixel++, row[x]) ^ row[x];
                if (runs_.empty() || runs_.back().change != change) {
                    runs_.push_back({change, 0});
                }
                ++runs_.back().length;
            }
        }
        checkFile(std::fwrite(runs_.data(), sizeof(Run), runs_.size(), file_.get()) ==
                  runs_.size());
    }

    void rewind() {
        checkFile(std::fseek(file_.get(), 0, SEEK_SET) == 0);
        std::ranges::fill(pixels_, 0);
    }

    const std::uint8_t* next() {
        for (auto pixel = pixels_.begin(); pixel != pixels_.end();) {
            Run run{};
            checkFile(std::fread(&run, sizeof run, 1, file_.get()) == 1);
            for (; run.length > 0; --run.length) {
                *pixel++ ^= run.change;
            }
        }
        return reinterpret_cast<const std::uint8_t*>(pixels_.data());
    }

private:
    struct Run {
        std::uint32_t change;
        std::uint32_t length;
    };
    struct Close {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };

    static void checkFile(bool done) {
        if (!done) {
            throw ffmpeg::Failure("its temporary file: " + ffmpeg::describe(AVERROR(errno)));
        }
    }

    std::unique_ptr<std::FILE, Close> file_;
    std::vector<std::uint32_t> pixels_;
    std::vector<Run> runs_;
};

/// A graph of filters, in FFmpeg's notation, whose ends are found by their names.
class Filters {
public:
    explicit Filters(const std::string& description)
        : graph_(ffmpeg::allocated(AV(avfilter_graph_alloc)())) {
        AVFilterInOut* inputs = nullptr;
        AVFilterInOut* outputs = nullptr;
        ffmpeg::check(
            AV(avfilter_graph_parse2)(graph_.get(), description.c_str(), &inputs, &outputs));
        ffmpeg::check(AV(avfilter_graph_config)(graph_.get(), nullptr));
    }

    /// A null frame ends the input.
    void push(const char* input, AVFrame* frame) {
        ffmpeg::check(AV(av_buffersrc_add_frame_flags)(
            AV(avfilter_graph_get_filter)(graph_.get(), input), frame, AV_BUFFERSRC_FLAG_PUSH));
    }

    /// Null if no frame is ready.
    ffmpeg::Owned<AVFrame> pull() {
        ffmpeg::Owned<AVFrame> frame = ffmpeg::newFrame();
        const int status = AV(av_buffersink_get_frame)(
            AV(avfilter_graph_get_filter)(graph_.get(), "buffersink@out"), frame.get());
        if (status == AVERROR(EAGAIN) || status == AVERROR_EOF) {
            return {};
        }
        ffmpeg::check(status);
        return frame;
    }

private:
    ffmpeg::Owned<AVFilterGraph> graph_;
};

class GifEncoder : public MovieEncoder {
public:
    GifEncoder(const std::filesystem::path& file, const MovieFormat& format)
        : format_(format), output_(file, "gif", "gif"), spool_(format),
          census_(source() + ",palettegen,buffersink@out") {
        AVCodecContext& codec = output_.codec();
        codec.width = format.width;
        codec.height = format.height;
        codec.pix_fmt = AV_PIX_FMT_PAL8;
        codec.time_base = {1, gifTicksPerSecond};
        output_.start();
    }

    void add(const std::uint8_t* rgbx, std::ptrdiff_t bytesPerLine) override {
        const ffmpeg::Owned<AVFrame> frame = frameOf(rgbx, bytesPerLine, count_++);
        spool_.add(*frame);
        census_.push(pictures, frame.get());
    }

    void finish() override {
        census_.push(pictures, nullptr);
        const ffmpeg::Owned<AVFrame> palette = census_.pull();
        if (!palette) {
            throw ffmpeg::Failure("no palette was found");
        }
        // An ordered dither stays where it is from frame to frame.
        Filters painter(fmt::format(
            "{}[a];buffer@palette=video_size=16x16:pix_fmt={}:time_base=1/{}[b];"
            "[a][b]paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle,buffersink@out",
            source(), palette->format, gifTicksPerSecond));
        palette->pts = 0;
        painter.push("buffer@palette", palette.get());
        painter.push("buffer@palette", nullptr);
        spool_.rewind();
        for (std::int64_t k = 0; k <= count_; ++k) {
            const std::ptrdiff_t bytesPerLine = std::ptrdiff_t{4} * format_.width;
            painter.push(pictures,
                         k < count_ ? frameOf(spool_.next(), bytesPerLine, k).get() : nullptr);
            while (const ffmpeg::Owned<AVFrame> frame = painter.pull()) {
                output_.write(frame.get());
            }
        }
        ffmpeg::check(AV(av_opt_set_int)(output_.container().priv_data, "final_delay",
                                         tickOf(count_) - tickOf(count_ - 1), 0));
        output_.commit();
    }

private:
    static constexpr const char* pictures = "buffer@pictures";

    std::string source() const {
        return fmt::format("{}=video_size={}x{}:pix_fmt=rgb0:time_base=1/{}", pictures,
                           format_.width, format_.height, gifTicksPerSecond);
    }

    /// Each frame's own time is rounded, so that the errors do not add up.
    std::int64_t tickOf(std::int64_t frame) const {
        return std::llround(static_cast<double>(frame) * gifTicksPerSecond /
                            format_.framesPerSecond);
    }

    ffmpeg::Owned<AVFrame> frameOf(const std::uint8_t* rgbx, std::ptrdiff_t bytesPerLine,
                                   std::int64_t number) const {
        ffmpeg::Owned<AVFrame> frame =
            ffmpeg::newFrame(format_.width, format_.height, AV_PIX_FMT_RGB0);
        fillFrame(*frame, format_, rgbx, bytesPerLine);
        frame->pts = tickOf(number);
        return frame;
    }

    MovieFormat format_;
    MovieOutput output_;
    PictureSpool spool_;
    Filters census_; ///< counts the colours
    std::int64_t count_ = 0;
};

} // namespace

std::unique_ptr<MovieEncoder> gifEncoder(const std::filesystem::path& file,
                                         const MovieFormat& format) {
    return std::make_unique<GifEncoder>(file, format);
}

} // namespace polhode
