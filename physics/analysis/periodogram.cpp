#include "physics/analysis/periodogram.h"

#include "physics/core/math.h"

#include <algorithm>
#include <bit>
#include <complex>
#include <numeric>

namespace polhode {
namespace {

/// Used twice: as grid cells per typical sampling interval, so that uneven times keep their phase,
/// and as the zero-padding factor, so that each peak falls near a frequency bin.
constexpr double spectrumOversampling = 4;
/// A transform of this length takes a tenth of a second.
constexpr double mostSpectrumCells = 1 << 20;

double typicalInterval(const std::vector<double>& times) {
    std::vector<double> intervals(times.size());
    std::adjacent_difference(times.begin(), times.end(), intervals.begin());
    intervals.front() = 0;
    std::erase(intervals, 0.0);
    const auto middle = intervals.begin() + (std::ssize(intervals) - 1) / 2;
    std::ranges::nth_element(intervals, middle);
    return *middle;
}

/// The discrete Fourier transform of 2^n values, by Stockham's passes. Eigen's would take its
/// twiddle factors from the C library.
std::vector<std::complex<double>> fourierTransform(const std::vector<double>& values) {
    std::vector<std::complex<double>> from(values.begin(), values.end());
    std::vector<std::complex<double>> to(from.size());
    const std::size_t half = from.size() / 2;
    for (std::size_t run = 1; run <= half; run *= 2) {
        for (std::size_t i = 0; i < half; i += run) {
            const std::complex<double> twiddle =
                phasor(-pi * static_cast<double>(i) / static_cast<double>(half));
            for (std::size_t j = i; j < i + run; ++j) {
                to[i + j] = from[j] + from[j + half];
                to[i + j + run] = twiddle * (from[j] - from[j + half]);
            }
        }
        std::swap(from, to);
    }
    return from;
}

} // namespace

std::vector<double> strongestFrequencies(const Series& data, std::size_t count) {
    const double span = data.x.back() - data.x.front();
    const double interval = typicalInterval(data.x);
    const double cell = std::max(interval / spectrumOversampling, span / (mostSpectrumCells - 1));
    std::vector<double> grid(std::bit_ceil(
        static_cast<std::size_t>(std::min(spectrumOversampling * span / cell, mostSpectrumCells))));
    const double mean =
        std::reduce(data.y.begin(), data.y.end()) / static_cast<double>(data.size());
    for (std::size_t i = 0; i < data.size(); ++i) {
        grid[std::lround((data.x[i] - data.x.front()) / cell)] += data.y[i] - mean;
    }

    const std::vector<std::complex<double>> spectrum = fourierTransform(grid);

    // Above Nyquist's frequency, evenly spaced data only repeats itself.
    const double spacing = 2 * pi / (cell * static_cast<double>(grid.size()));
    const std::size_t end =
        std::min(spectrum.size() / 2, static_cast<std::size_t>(pi / interval / spacing) + 1);
    const auto power = [&](std::size_t k) { return std::norm(spectrum[k]); };
    std::vector<std::size_t> peaks;
    for (std::size_t k = 1; k < end; ++k) {
        if (power(k) > power(k - 1) && power(k) >= power(k + 1)) {
            peaks.push_back(k);
        }
    }
    std::vector<double> frequencies(std::min(count, peaks.size()));
    std::ranges::partial_sort(peaks, peaks.begin() + std::ssize(frequencies), std::greater(),
                              power);
    for (std::size_t i = 0; i < frequencies.size(); ++i) {
        frequencies[i] = spacing * static_cast<double>(peaks[i]);
    }
    return frequencies;
}

} // namespace polhode
