// The functions that cross between WebAssembly and JavaScript. All text is UTF-8.
#pragma once

#include <cstddef>

extern "C" {

/// Called by worker/worker.js. page/jobs.js describes the request and the replies.
void answer_request(const char* request);

// These are defined in worker/imports.js. The caller frees what they return.
void send_reply(const char* type, const char* json);
char* browser_normalised(const char* text, std::size_t size, bool in_one_case);
}
