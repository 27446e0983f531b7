#include "physics/io/byte_codes.h"

#include "physics/core/error.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/evp.h>
#include <openssl/sha.h>

#include <array>

namespace polhode {
namespace {

const unsigned char* unsignedBytes(std::string_view bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

} // namespace

std::string digestOf(std::string_view bytes) {
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    SHA256(unsignedBytes(bytes), bytes.size(), digest.data());
    return fmt::format("{:02x}", fmt::join(digest, ""));
}

std::string toBase64(std::string_view bytes) {
    std::string text((bytes.size() + 2) / 3 * 4 + 1, '\0');
    text.resize(EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()), unsignedBytes(bytes),
                                static_cast<int>(bytes.size())));
    return text;
}

std::string fromBase64(std::string_view text) {
    std::string bytes(text.size() / 4 * 3 + 3, '\0');
    const int size = EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                                     unsignedBytes(text), static_cast<int>(text.size()));
    // It gives a zero for each "=" that pads the end.
    const int padding = (text.ends_with("=") ? 1 : 0) + (text.ends_with("==") ? 1 : 0);
    if (size < padding) {
        throw InputError("", "it is not Base64");
    }
    bytes.resize(size - padding);
    return bytes;
}

} // namespace polhode
